import { batched } from "../../platform/batch";
import { type Connection, writeBatch } from "./outbox";
import type { Row, Write } from "./row";

// A conflict is a key already used, an alert already pending, or a successor already made.
const INSERT = `
  WITH raised AS (
    INSERT INTO "Escalation"
    SELECT * FROM json_populate_recordset(NULL::"Escalation", $1)
    ON CONFLICT DO NOTHING
    RETURNING id, "organizationId", "agentId", "createdAt", "closedAt",
      "decidedByType", "decidedById", "decidedByName"
  ), evidence AS (
    INSERT INTO "Evidence"
    SELECT * FROM json_populate_recordset(NULL::"Evidence", $2)
    WHERE "escalationId" = ANY(ARRAY(SELECT id FROM raised))
  )
  INSERT INTO "HistoryEntry"
    ("organizationId", "escalationId", event, "actorType", "actorId", "actorName", at)
  SELECT r."organizationId", r.id, 'raised', 'agent'::"ActorType", a.id, a.name, r."createdAt"
  FROM raised r JOIN "Agent" a ON a.id = r."agentId"
  UNION ALL
  SELECT "organizationId", id, 'decided', "decidedByType", "decidedById", "decidedByName", "closedAt"
  FROM raised WHERE "decidedById" IS NOT NULL
  RETURNING "escalationId" AS id`;

const STORED_ELSEWHERE = new Set(["trigger", "attempts", "state", "agentName"]);

// One pass: a row has some sixty fields, most of them null, and copying them shows in each raise.
function columnsOf(row: Row): object {
  const columns: Record<string, unknown> = {};
  for (const name in row) {
    const value = row[name as keyof Row];
    if (value !== null && !STORED_ELSEWHERE.has(name)) columns[name] = value;
  }
  return columns;
}

/** Says of each row whether it went in. */
export async function insertRows(connection: Connection, writes: Write[]): Promise<boolean[]> {
  const rows = writes.map(({ row }) => row);
  const escalations = rows.map(columnsOf);
  const evidence = rows.map(({ id, trigger, attempts, state }) => {
    return { escalationId: id, trigger, attempts, state };
  });
  const values = [JSON.stringify(escalations), JSON.stringify(evidence)];
  const result = await connection.query<{ id: string }>({ name: "raise", text: INSERT, values });
  const inserted = new Set(result.rows.map(({ id }) => id));
  return rows.map(({ id }) => inserted.has(id));
}

export const insertRow = batched<Write, boolean>({
  run: (writes) => writeBatch(writes, insertRows),
  weigh: ({ row: { request, sealed, trigger, attempts, state } }) =>
    [request, sealed, trigger, attempts, state].reduce((sum, text) => sum + (text?.length ?? 0), 0),
});

/** For a row whose statements lock other rows, which in a batch could deadlock or fail the rest. */
export async function insertAlone(write: Write): Promise<boolean> {
  const [inserted = false] = await writeBatch([write], insertRows);
  return inserted;
}
