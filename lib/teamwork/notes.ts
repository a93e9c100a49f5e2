import { type Actor, requireRole } from "../access/actor";
import { findEscalation } from "../escalations/change";
import type { EscalationRow } from "../escalations/store/row";
import { markNoteAdded } from "../escalations/store/text";
import { maskNote } from "../evidence/mask-note";
import { db } from "../platform/db";
import { Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { parseInput } from "../platform/input/parse";
import { noteSchema } from "./schema";

/** A note for colleagues. It lives on the timeline, which no agent can read. */
export async function addNote(actor: Actor, id: string, body: unknown): Promise<EscalationRow> {
  const row = await findEscalation(actor, id);
  requireRole(actor, "operator");
  const note = maskNote(parseInput(noteSchema, body).note, row.sealed);
  await db().$transaction(async (transaction) => {
    if (!(await markNoteAdded(transaction, row.id)))
      throw new Problem("conflict", "An admin has erased this, so it takes no more notes.");
    await recordHistory(transaction, actor, "noted", { escalationId: row.id, detail: { note } });
  });
  publish(`organization:${row.organizationId}`);
  return row;
}
