import { batched } from "../../platform/batch";
import { hotPool } from "../../platform/db";
import { type EscalationRow, WHOLE } from "./row";

const BY_IDS = `SELECT ${WHOLE.columns} FROM ${WHOLE.from} WHERE e.id = ANY($1::uuid[])`;

const ID_BY_KEY = `
  SELECT id FROM "Escalation" WHERE "agentId" = $1 AND "keyHash" = $2
  UNION ALL
  SELECT "escalationId" FROM "FoldedKey" WHERE "agentId" = $1 AND "keyHash" = $2
  LIMIT 1`;

/** Unauthorised: callers go through `findEscalation`. */
export const readRow = batched<string, EscalationRow | undefined>({
  async run(ids) {
    const { rows } = await hotPool().query<EscalationRow>({
      name: "read",
      text: BY_IDS,
      values: [ids],
    });
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => byId.get(id));
  },
});

export async function idForKey(agentId: string, keyHash: string): Promise<string | undefined> {
  const query = { name: "id for key", text: ID_BY_KEY, values: [agentId, keyHash] };
  return (await hotPool().query<{ id: string }>(query)).rows[0]?.id;
}
