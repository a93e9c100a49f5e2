import { hotPool } from "../../platform/db";
import { inLockOrder } from "./row";

export interface PickUp {
  id: string;
  at: Date;
}

const PICK_UP = `
  WITH delivered AS (
    UPDATE "Escalation" e SET "deliveredAt" = d.at
    FROM json_to_recordset($1) AS d(id uuid, at timestamptz)
    WHERE e.id = d.id AND e."deliveredAt" IS NULL
    RETURNING e.id, e."organizationId", e."agentId", d.at
  )
  INSERT INTO "HistoryEntry"
    ("organizationId", "escalationId", event, "actorType", "actorId", "actorName", at)
  SELECT d."organizationId", d.id, 'delivered', 'agent', a.id, a.name, d.at
  FROM delivered d JOIN "Agent" a ON a.id = d."agentId"
  RETURNING "organizationId"`;

/** Only an escalation's first pick-up counts. Returns the organizations in which there was one. */
export async function writePickUps(pickUps: PickUp[]): Promise<Set<string>> {
  const query = { name: "pick up", text: PICK_UP, values: [JSON.stringify(inLockOrder(pickUps))] };
  const { rows } = await hotPool().query<{ organizationId: string }>(query);
  return new Set(rows.map(({ organizationId }) => organizationId));
}
