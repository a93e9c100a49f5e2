import { wordsOfStored } from "../escalations/search";
import type { Escalation } from "../generated/prisma/client";
import { advanceBackfill } from "../platform/backfill";
import { secondsFromNow } from "../platform/clock";
import { db } from "../platform/db";
import { mapWithPauses } from "../platform/pauses";

const BATCH = 200;
const BATCH_BYTES = 4 * 1024 * 1024;
// By then its agent has usually finished with it, so no request pays for the search index.
export const FILED_AFTER_SECONDS = 60;

type Worded = Pick<Escalation, "id" | "title" | "request" | "reply">;

/**
 * Puts one batch of what has closed into the search index. The rest is searched row by row.
 * Returns how long until more is due, if any is waiting.
 */
export async function fileClosed(): Promise<number | undefined> {
  const rows = await db().$queryRaw<(Worded & { closedAt: Date })[]>`
    SELECT id, title, request, reply, "closedAt" FROM "Escalation"
    WHERE "closedAt" IS NOT NULL AND filed IS NULL ORDER BY "closedAt" LIMIT ${BATCH}`;
  const before = secondsFromNow(-FILED_AFTER_SECONDS);
  const due = rows.filter(({ closedAt }) => closedAt <= before);
  if (due.length === 0) return rows[0] && rows[0].closedAt.getTime() - before.getTime();
  const ids = due.map(({ id }) => id);
  await db().$executeRaw`
    WITH free AS (SELECT id FROM "Escalation" WHERE id = ANY(${ids}::uuid[]) AND filed IS NULL FOR NO KEY UPDATE SKIP LOCKED)
    UPDATE "Escalation" e SET filed = true, words = f.words
    FROM unnest(${ids}::uuid[], ${due.map(wordsOfStored)}::text[]) AS f(id, words)
    WHERE e.id = f.id AND e.id = ANY(ARRAY(SELECT id FROM free))`;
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
  const changes = rewritten.filter(({ old, words }) => old.trim() !== words.trim());
  const ids = changes.map(({ id }) => id);
  // Words that have changed since they were read came from an answer or an erasure, which wins.
  await db().$executeRaw`
    WITH locked AS (SELECT id FROM "Escalation" WHERE id = ANY(${ids}::uuid[]) ORDER BY id FOR NO KEY UPDATE)
    UPDATE "Escalation" e SET words = c.words
    FROM json_to_recordset(${JSON.stringify(changes)}::json) AS c(id uuid, old text, words text)
    WHERE e.id = c.id AND e.words = c.old AND e.id = ANY(ARRAY(SELECT id FROM locked))`;
  return rows.at(-1)?.id;
}

/** After an upgrade that changes what a search looks through. */
export function rewriteSearchWords(): Promise<number | undefined> {
  return advanceBackfill("search words", rewriteBatch);
}
