import { batched } from "../../batch";
import { now } from "../../clock";
import { hotPool } from "../../db";
import type { Author } from "../../history";
import type { Connection } from "./insert";
import { inLockOrder, type Row, STATE_COLUMNS } from "./row";

export interface Update {
  /** As it should become, one version on from the row that was read. */
  row: Row;
  event: string;
  author: Author;
}

const UPDATE = `
  WITH changed AS (
    UPDATE "Escalation" e
    SET version = c.version, ${STATE_COLUMNS.map((name) => `"${name}" = c."${name}"`).join(", ")}
    FROM json_populate_recordset(NULL::"Escalation", $1) c
    WHERE e.id = c.id AND e.version = c.version - 1
    RETURNING e.id
  )
  INSERT INTO "HistoryEntry"
    ("organizationId", "escalationId", event, "actorType", "actorId", "actorName", at)
  SELECT "organizationId", "escalationId", event, "actorType", "actorId", "actorName", at
  FROM json_populate_recordset(NULL::"HistoryEntry", $2)
  WHERE "escalationId" = ANY(ARRAY(SELECT id FROM changed))
  RETURNING "escalationId" AS id`;

function stateOf(row: Row): { id: string } {
  const columns = STATE_COLUMNS.filter((name) => row[name] !== null);
  const state = Object.fromEntries(columns.map((name) => [name, row[name]]));
  return Object.assign(state, { id: row.id, version: row.version });
}

function historyOf({ row, event, author }: Update): object {
  const actor = { actorType: author.type, actorId: author.id, actorName: author.name };
  return { organizationId: row.organizationId, escalationId: row.id, event, ...actor, at: now() };
}

/** Says of each update whether it held. One that lost a race changes nothing. */
export async function updateRows(connection: Connection, updates: Update[]): Promise<boolean[]> {
  const firstById = new Map(updates.toReversed().map((update) => [update.row.id, update]));
  const firsts = [...firstById.values()];
  const states = inLockOrder(firsts.map(({ row }) => stateOf(row)));
  const values = [JSON.stringify(states), JSON.stringify(firsts.map(historyOf))];
  const result = await connection.query<{ id: string }>({ name: "change", text: UPDATE, values });
  const held = new Set(result.rows.map(({ id }) => firstById.get(id)));
  return updates.map((update) => held.has(update));
}

export const updateRow = batched<Update, boolean>({
  run: (updates) => updateRows(hotPool(), updates),
  weigh: ({ row }) => (row.reply?.length ?? 0) + (row.sealed?.length ?? 0),
});
