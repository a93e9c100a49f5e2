import { secondsFromNow } from "../clock";
import { db } from "../db";
import type { Reply } from "../escalations/schema/escalation";
import type { StoredRequest } from "../escalations/schema/request";
import { withWordsOfReply, wordsOfAsk } from "../escalations/search";
import type { Escalation } from "../generated/prisma/client";
import { parseStored } from "../json/parse";

const BATCH = 200;
// By then its agent has usually finished with it, so no request pays for the search index.
export const FILED_AFTER_SECONDS = 60;

type Closed = Pick<Escalation, "id" | "title" | "request" | "reply">;

function wordsOf({ title, request, reply }: Closed): string {
  const asked = wordsOfAsk(title, parseStored<StoredRequest>(request));
  return withWordsOfReply(asked, parseStored<Partial<Reply>>(reply ?? "{}"));
}

/**
 * Puts one batch of what has closed into the search index. The rest is searched row by row.
 * Returns how long until more is due, if any is waiting.
 */
export async function fileClosed(): Promise<number | undefined> {
  const rows = await db().$queryRaw<(Closed & { closedAt: Date })[]>`
    SELECT id, title, request, reply, "closedAt" FROM "Escalation"
    WHERE "closedAt" IS NOT NULL AND filed IS NULL ORDER BY "closedAt" LIMIT ${BATCH}`;
  const before = secondsFromNow(-FILED_AFTER_SECONDS);
  const due = rows.filter(({ closedAt }) => closedAt <= before);
  if (due.length === 0) return rows[0] && rows[0].closedAt.getTime() - before.getTime();
  const ids = due.map(({ id }) => id);
  await db().$executeRaw`
    WITH free AS (SELECT id FROM "Escalation" WHERE id = ANY(${ids}::uuid[]) AND filed IS NULL FOR NO KEY UPDATE SKIP LOCKED)
    UPDATE "Escalation" e SET filed = true, words = f.words
    FROM unnest(${ids}::uuid[], ${due.map(wordsOf)}::text[]) AS f(id, words)
    WHERE e.id = f.id AND e.id = ANY(ARRAY(SELECT id FROM free))`;
  return due.length === BATCH ? 0 : FILED_AFTER_SECONDS * 1000;
}
