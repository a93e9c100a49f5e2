import { askOf } from "../escalations/ask";
import type { StoredReply } from "../escalations/schema/escalation";
import type { StoredRequest } from "../escalations/schema/request";
import { wordsOfAsk, wordsOfStored } from "../escalations/search";
import { writeErasedText } from "../escalations/store/text";
import { ERASED_TITLE, titleOf } from "../escalations/title";
import { Vault } from "../evidence/vault";
import type { Erasure, Escalation } from "../generated/prisma/client";
import type { Transaction } from "../platform/db";
import { type Author, historyEntry } from "../platform/history";
import { listEventsErasedWith, type TimelineEvent } from "../platform/history-events";
import { parseStored } from "../platform/json/parse";
import { stringifyJson } from "../platform/json/stringify";
import { mapWithPauses } from "../platform/pauses";
import { eraseQuotes } from "./erase-quotes";

type Text = Pick<Escalation, "title" | "words" | "request" | "reply" | "firstApproval" | "sealed">;

function withoutEvidence(row: Escalation): Text {
  const { goal, summary, links, alert, suggestion, unknownFields, ...ask } =
    parseStored<StoredRequest>(row.request);
  const { evidence, assumption, ...guess } = suggestion ?? {};
  const request: StoredRequest = {
    ...ask,
    alert: alert && { type: alert.type, subject: alert.subject },
    unknownFields: askOf({ kind: row.kind, unknownFields }).unknownFields,
    suggestion: Object.keys(guess).length > 0 ? guess : undefined,
  };
  // Where there is nothing else to make a title from, it was the summary's first line.
  const title = titleOf(row.kind, request) ? row.title : ERASED_TITLE;
  const text = { ...row, title, request: stringifyJson(request) };
  return { ...text, words: wordsOfStored(text) };
}

function withoutText(row: Escalation): Text {
  const { key, run, labels } = parseStored<StoredRequest>(row.request);
  const request = { key, run: run && { id: run.id }, labels, warnings: [] };
  const { assumptionWrong = false } = parseStored<Partial<StoredReply>>(row.reply ?? "{}");
  const reply: StoredReply = { answers: null, arguments: null, note: null, assumptionWrong };
  return {
    title: ERASED_TITLE,
    words: wordsOfAsk(ERASED_TITLE, request),
    request: stringifyJson(request),
    reply: row.reply && stringifyJson(reply),
    firstApproval: null,
    sealed: row.sealed,
  };
}

function remainsOf(row: Escalation, extent: Erasure): Text & { id: string } {
  const text = extent === "evidence" ? withoutEvidence(row) : withoutText(row);
  const { title, words, request, reply, firstApproval } = text;
  const vault = new Vault(row.sealed);
  vault.keepOnlyThoseIn([title, request, reply, firstApproval].join(" "));
  return { id: row.id, title, words, request, reply, firstApproval, sealed: vault.encrypted() };
}

/** Rewrites the escalations and what quotes them. The caller has locked the groups, and then the rows. */
export async function removeText(
  transaction: Transaction,
  rows: Escalation[],
  extent: Erasure,
): Promise<void> {
  const remains = await mapWithPauses(rows, (row) => remainsOf(row, extent));
  await writeErasedText(transaction, remains, extent);
  for (const [index, row] of rows.entries()) {
    const lostTitle = remains[index]?.title !== row.title;
    if (extent === "everything" || lostTitle || hasGroupedSummary(row)) {
      await eraseQuotes(transaction, row, { extent, lostTitle });
    }
  }
}

function hasGroupedSummary({ kind, request }: Escalation): boolean {
  return kind === "blocker" && parseStored<StoredRequest>(request).summary !== undefined;
}

/**
 * Takes the text out of closed escalations, locked as for `removeText`. All that is counted stays,
 * and so do the hashes by which a key is recognised.
 */
export async function eraseRows(
  transaction: Transaction,
  rows: Escalation[],
  { extent, author, event }: { extent: Erasure; author: Author; event: TimelineEvent },
): Promise<void> {
  await removeText(transaction, rows, extent);
  const ids = rows.map(({ id }) => id);
  const where = { escalationId: { in: ids } };
  await transaction.evidence.updateMany({
    where,
    data: { trigger: null, attempts: null, state: null },
  });
  await transaction.historyEntry.updateMany({
    where: { ...where, event: { in: listEventsErasedWith(extent) } },
    data: { detail: null },
  });
  await transaction.historyEntry.createMany({
    data: ids.map((escalationId) =>
      historyEntry(author, event, { escalationId, detail: { extent } }),
    ),
  });
}
