import { Prisma } from "../../generated/prisma/client";
import { batched } from "../../platform/batch";
import { type Connection, writeBatch } from "./outbox";
import { type EscalationRow, type EscalationWrite, KNOWN_COLUMNS, listColumns } from "./row";

const COLUMNS = listColumns(KNOWN_COLUMNS);
const EVIDENCE_COLUMNS = listColumns(Object.values(Prisma.EvidenceScalarFieldEnum));

// A conflict is a key already used, an alert already pending, or a successor already made.
const INSERT = `
  WITH raised AS (
    INSERT INTO "Escalation" (${COLUMNS})
    SELECT ${COLUMNS} FROM json_populate_recordset(NULL::"Escalation", $1)
    ON CONFLICT DO NOTHING
    RETURNING id, "organizationId", "agentId", "createdAt", "closedAt",
      "decidedByType", "decidedById", "decidedByName"
  ), evidence AS (
    INSERT INTO "Evidence" (${EVIDENCE_COLUMNS})
    SELECT ${EVIDENCE_COLUMNS} FROM json_populate_recordset(NULL::"Evidence", $2)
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

// Most of a new row's columns are null, and leaving them out shortens the statement.
function columnsOf(row: EscalationRow): object {
  const columns: Record<string, unknown> = {};
  for (const name of KNOWN_COLUMNS) if (row[name] !== null) columns[name] = row[name];
  return columns;
}

/** Says of each row whether it went in. */
export async function insertRows(
  connection: Connection,
  writes: EscalationWrite[],
): Promise<boolean[]> {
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

export const insertRow = batched<EscalationWrite, boolean>({
  run: (writes) => writeBatch(writes, insertRows),
  weigh: ({ row: { request, sealed, trigger, attempts, state } }) =>
    [request, sealed, trigger, attempts, state].reduce((sum, text) => sum + (text?.length ?? 0), 0),
});

/** For a row whose statements lock other rows, which in a batch could deadlock or fail the rest. */
export async function insertAlone(write: EscalationWrite): Promise<boolean> {
  const [inserted = false] = await writeBatch([write], insertRows);
  return inserted;
}
