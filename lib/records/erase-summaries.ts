import { withGroupsLocked } from "../insights/grouping/move";
import { advanceBackfill } from "../platform/backfill";
import { db } from "../platform/db";
import { removeText } from "./erase";

const LOOKED_AT = 2000;
// Each can hold a megabyte.
const BATCH = 50;

async function eraseBatch(afterId: string): Promise<string | undefined> {
  const next = await db().$queryRaw<{ id: string; mayQuote: boolean | null }[]>`
    SELECT id, erased = 'evidence' AND (kind = 'blocker' OR (kind IN ('record', 'alert') AND tool IS NULL)) AS "mayQuote"
    FROM "Escalation" WHERE id > ${afterId}::uuid ORDER BY id LIMIT ${LOOKED_AT}`;
  const ids = next.flatMap(({ id, mayQuote }) => (mayQuote ? id : [])).slice(0, BATCH);
  if (ids.length > 0) {
    await withGroupsLocked(async (transaction) => {
      await transaction.$executeRaw`SELECT FROM "Escalation" WHERE id = ANY(${ids}::uuid[]) ORDER BY id FOR NO KEY UPDATE`;
      const rows = await transaction.escalation.findMany({
        where: { id: { in: ids }, erased: "evidence" },
      });
      await removeText(transaction, rows, "evidence");
    });
  }
  return ids.length === BATCH ? ids.at(-1) : next.at(-1)?.id;
}

/** Up to 0.2.0, erasing evidence kept a blocker's summary, and any title made from a summary. */
export function eraseKeptSummaries(): Promise<number | undefined> {
  return advanceBackfill("erased summaries", eraseBatch);
}
