import { batched } from "../../platform/batch";
import { type Author, historyEntry } from "../../platform/history";
import type { TimelineEvent } from "../../platform/history-events";
import { type Connection, writeBatch } from "./outbox";
import {
  type EscalationRow,
  type EscalationWrite,
  inLockOrder,
  JOINED_COLUMNS,
  JOINS,
  STATE_COLUMNS,
} from "./row";

/** Its row is as it should become, one version on from the row that was read. */
export interface EscalationUpdate extends EscalationWrite {
  event: TimelineEvent;
  detail?: object;
  author: Author;
}

const UPDATE = `
  WITH changed AS (
    UPDATE "Escalation" e
    SET version = c.version, ${STATE_COLUMNS.map((name) => `"${name}" = c."${name}"`).join(", ")}
    FROM json_populate_recordset(NULL::"Escalation", $1) c
    WHERE e.id = c.id AND e.version = c.version - 1
    RETURNING e.id, e."organizationId", e."agentId", e."groupId", e.occurrences
  ), history AS (
    INSERT INTO "HistoryEntry"
      ("organizationId", "escalationId", event, "actorType", "actorId", "actorName", detail, at)
    SELECT "organizationId", "escalationId", event, "actorType", "actorId", "actorName", detail, at
    FROM json_populate_recordset(NULL::"HistoryEntry", $2)
    WHERE "escalationId" = ANY(ARRAY(SELECT id FROM changed))
  )
  SELECT e.id, e."groupId", e.occurrences, ${JOINED_COLUMNS} FROM changed e ${JOINS}`;

function stateOf(row: EscalationRow): { id: string; version: number } {
  const columns = STATE_COLUMNS.filter((name) => row[name] !== null);
  const state = Object.fromEntries(columns.map((name) => [name, row[name]]));
  return { ...state, id: row.id, version: row.version };
}

function historyOf({ row, event, detail, author }: EscalationUpdate): object {
  return {
    ...historyEntry(author, event, { escalationId: row.id, detail }),
    organizationId: row.organizationId,
  };
}

/**
 * Says of each update whether it held. One that lost a race changes nothing. One that held also
 * learns what changes without a new version, such as its group.
 */
export async function updateRows(
  connection: Connection,
  updates: EscalationUpdate[],
): Promise<boolean[]> {
  const firstById = new Map(updates.toReversed().map((update) => [update.row.id, update]));
  const firsts = [...firstById.values()];
  const states = inLockOrder(firsts.map(({ row }) => stateOf(row)));
  const values = [JSON.stringify(states), JSON.stringify(firsts.map(historyOf))];
  const result = await connection.query<{ id: string }>({ name: "change", text: UPDATE, values });
  const held = new Map(result.rows.map((latest) => [firstById.get(latest.id), latest]));
  for (const [update, latest] of held) Object.assign(update?.row ?? {}, latest);
  return updates.map((update) => held.has(update));
}

export const updateRow = batched<EscalationUpdate, boolean>({
  run: (updates) => writeBatch(updates, updateRows),
  weigh: ({ row }) => (row.reply?.length ?? 0) + (row.sealed?.length ?? 0),
});
