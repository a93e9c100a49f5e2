import type { Erasure } from "../../generated/prisma/enums";
import type { Transaction } from "../../platform/db";
import type { EscalationRow } from "./row";

type Text = Pick<
  EscalationRow,
  "id" | "title" | "words" | "request" | "reply" | "firstApproval" | "sealed"
>;

/**
 * False if the escalation has been erased. The new version turns away an answer that is under way,
 * and the row's lock keeps an erasure from missing the note.
 */
export async function markNoteAdded(transaction: Transaction, id: string): Promise<boolean> {
  const count = await transaction.$executeRaw`
    UPDATE "Escalation" SET version = version + 1, revision = revision + 1
    WHERE id = ${id}::uuid AND erased IS DISTINCT FROM 'everything'`;
  return count > 0;
}

/** Replaces each escalation's text with what remains of it. The caller has locked the rows. */
export async function writeErasedText(
  transaction: Transaction,
  remains: Text[],
  extent: Erasure,
): Promise<void> {
  // The new version turns away any change that was decided on the old text.
  await transaction.$executeRaw`
    UPDATE "Escalation" e SET version = e.version + 1, erased = ${extent}::"Erasure", "resultDetail" = NULL,
      title = r.title, words = r.words, request = r.request, reply = r.reply,
      "firstApproval" = r."firstApproval", sealed = r.sealed, filed = true
    FROM json_populate_recordset(NULL::"Escalation", ${JSON.stringify(remains)}::json) r WHERE e.id = r.id`;
}
