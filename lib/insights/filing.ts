import { wordsOfStored } from "../escalations/search";
import { markFiled, replaceSearchWords } from "../escalations/store/search-index";
import type { Escalation } from "../generated/prisma/client";
import { advanceBackfill } from "../platform/backfill";
import { secondsFromNow } from "../platform/clock";
import { db } from "../platform/db";
import { mapWithPauses } from "../platform/pauses";

const BATCH = 200;
const BATCH_BYTES = 4 * 1024 * 1024;
// By then its agent has usually finished with it, so no request pays for the index or the facts.
export const FILED_AFTER_SECONDS = 60;

type Worded = Pick<Escalation, "id" | "title" | "request" | "reply">;

/**
 * Files one batch of closed escalations, which puts them into the search index and the facts table.
 * Until then, searches and reports read an escalation from its own row.
 * Returns how long until more is due, if any is waiting.
 */
export async function fileClosed(): Promise<number | undefined> {
  const rows = await db().$queryRaw<(Worded & { closedAt: Date })[]>`
    SELECT id, title, request, reply, "closedAt" FROM "Escalation"
    WHERE "closedAt" IS NOT NULL AND filed IS NULL ORDER BY "closedAt" LIMIT ${BATCH}`;
  const before = secondsFromNow(-FILED_AFTER_SECONDS);
  const due = rows.filter(({ closedAt }) => closedAt <= before);
  if (due.length === 0) return rows[0] && rows[0].closedAt.getTime() - before.getTime();
  await markFiled(due.map((row) => ({ id: row.id, words: wordsOfStored(row) })));
  return due.length === BATCH ? 0 : FILED_AFTER_SECONDS * 1000;
}

async function rewriteBatch(afterId: string): Promise<string | undefined> {
  const rows = await db().$queryRaw<(Worded & { words: string })[]>`
    SELECT id, title, request, reply, words FROM (
      SELECT *, sum(octet_length(request)) OVER (ORDER BY id) - octet_length(request) AS before
      FROM (SELECT id, title, request, reply, words FROM "Escalation" WHERE id > ${afterId}::uuid ORDER BY id LIMIT ${BATCH}) next
    ) sized WHERE before < ${BATCH_BYTES} ORDER BY id`;
  const rewritten = await mapWithPauses(rows, (row) => ({
    id: row.id,
    old: row.words,
    words: wordsOfStored(row),
  }));
  await replaceSearchWords(rewritten.filter(({ old, words }) => old.trim() !== words.trim()));
  return rows.at(-1)?.id;
}

/** After an upgrade that changes what a search looks through. */
export function rewriteSearchWords(): Promise<number | undefined> {
  return advanceBackfill("search words", rewriteBatch);
}
