import { db } from "../../platform/db";

export interface SearchWords {
  id: string;
  words: string;
}

/** Files closed escalations under their final words. One that is locked is left for the next batch. */
export async function markFiled(rows: SearchWords[]): Promise<void> {
  const ids = rows.map(({ id }) => id);
  await db().$executeRaw`
    WITH free AS (SELECT id FROM "Escalation" WHERE id = ANY(${ids}::uuid[]) AND filed IS NULL FOR NO KEY UPDATE SKIP LOCKED)
    UPDATE "Escalation" e SET filed = true, words = f.words
    FROM unnest(${ids}::uuid[], ${rows.map(({ words }) => words)}::text[]) AS f(id, words)
    WHERE e.id = f.id AND e.id = ANY(ARRAY(SELECT id FROM free))`;
}

/** Words that are no longer `old` came from an answer or an erasure, and are kept. */
export async function replaceSearchWords(
  changes: (SearchWords & { old: string })[],
): Promise<void> {
  const ids = changes.map(({ id }) => id);
  await db().$executeRaw`
    WITH locked AS (SELECT id FROM "Escalation" WHERE id = ANY(${ids}::uuid[]) ORDER BY id FOR NO KEY UPDATE)
    UPDATE "Escalation" e SET words = c.words
    FROM json_to_recordset(${JSON.stringify(changes)}::json) AS c(id uuid, old text, words text)
    WHERE e.id = c.id AND e.words = c.old AND e.id = ANY(ARRAY(SELECT id FROM locked))`;
}
