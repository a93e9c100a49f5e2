import type { Transaction } from "../db";
import type { Reply } from "../escalations/schema/escalation";
import type { StoredRequest } from "../escalations/schema/request";
import { wordsOfAsk } from "../escalations/search";
import { Vault } from "../evidence/vault";
import type { Erasure, Escalation } from "../generated/prisma/client";
import { type Author, historyEntry } from "../history";
import { parseStored } from "../json/parse";
import { stringifyJson } from "../json/stringify";
import { askOf } from "../policy/ask";

export const ERASED_TITLE = "Erased";

type Text = Pick<Escalation, "title" | "words" | "request" | "reply" | "firstApproval" | "sealed">;

function withoutEvidence(row: Escalation): Text {
  const { goal, summary, links, alert, suggestion, unknownFields, ...ask } =
    parseStored<StoredRequest>(row.request);
  const { evidence, assumption, ...guess } = suggestion ?? {};
  const request: StoredRequest = {
    ...ask,
    // A blocker's summary is what it asks.
    summary: row.kind === "blocker" ? summary : undefined,
    alert: alert && { type: alert.type, subject: alert.subject },
    unknownFields: askOf({ kind: row.kind, unknownFields }).unknownFields,
    suggestion: Object.keys(guess).length > 0 ? guess : undefined,
  };
  return { ...row, request: stringifyJson(request) };
}

function withoutText(row: Escalation): Text {
  const { key, run, labels } = parseStored<StoredRequest>(row.request);
  const request = { key, run: run && { id: run.id }, labels, warnings: [] };
  const { assumptionWrong = false } = parseStored<Partial<Reply>>(row.reply ?? "{}");
  const reply: Reply = { answers: null, arguments: null, note: null, assumptionWrong };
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

/**
 * Takes the text out of closed escalations, which the caller has locked. All that is counted stays,
 * and so do the hashes by which a key is recognised.
 */
export async function erase(
  transaction: Transaction,
  rows: Escalation[],
  { extent, author, event }: { extent: Erasure; author: Author; event: string },
): Promise<void> {
  const ids = rows.map(({ id }) => id);
  const remains = JSON.stringify(rows.map((row) => remainsOf(row, extent)));
  // The new version turns away any change that was decided on the old text.
  await transaction.$executeRaw`
    UPDATE "Escalation" e SET version = e.version + 1, erased = ${extent}::"Erasure", "resultDetail" = NULL,
      title = r.title, words = r.words, request = r.request, reply = r.reply,
      "firstApproval" = r."firstApproval", sealed = r.sealed, filed = true
    FROM json_populate_recordset(NULL::"Escalation", ${remains}::json) r WHERE e.id = r.id`;
  const where = { escalationId: { in: ids } };
  await transaction.evidence.updateMany({
    where,
    data: { trigger: null, attempts: null, state: null },
  });
  const events =
    extent === "evidence" ? ["recurred"] : ["recurred", "noted", "handed_back", "first_approval"];
  await transaction.historyEntry.updateMany({
    where: { ...where, event: { in: events } },
    data: { detail: null },
  });
  await transaction.historyEntry.createMany({
    data: ids.map((escalationId) =>
      historyEntry(author, event, { escalationId, detail: { extent } }),
    ),
  });
}
