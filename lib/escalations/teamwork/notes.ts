import { type Actor, requireRole } from "../../access/actor";
import { db } from "../../db";
import { Problem } from "../../errors";
import { publish } from "../../events/publish";
import { withoutSecrets } from "../../evidence/secrets";
import { record } from "../../history";
import { parseInput } from "../../input/parse";
import { findEscalation } from "../change";
import type { Row } from "../store/row";
import { noteSchema } from "./schema";

/** A note for colleagues. It lives on the timeline, which no agent can read. */
export async function addNote(actor: Actor, id: string, body: unknown): Promise<Row> {
  const row = await findEscalation(actor, id);
  requireRole(actor, "operator");
  const note = withoutSecrets(parseInput(noteSchema, body).note);
  await db().$transaction(async (transaction) => {
    // Locked, so that an erasure under way cannot miss this note.
    const takesNotes = await transaction.$executeRaw`
      SELECT FROM "Escalation" WHERE id = ${row.id}::uuid AND erased IS DISTINCT FROM 'everything' FOR SHARE`;
    if (!takesNotes)
      throw new Problem("conflict", "An admin has erased this, so it takes no more notes.");
    await record(transaction, actor, "noted", { escalationId: row.id, detail: { note } });
  });
  publish(`organization:${row.organizationId}`);
  return row;
}
