import { db } from "./db";

const FIRST_ID = "00000000-0000-0000-0000-000000000000";
// Leaves the database and this thread mostly to requests.
const REST_MS = 20;

/**
 * Takes one step of a change to stored escalations that is too slow for a migration, which asks
 * for it by adding a `Backfill` row. `changeBatch` returns the last id that it did, or nothing
 * at the end, and must be safe to repeat. Returns how long until the next step, if there is one.
 */
export async function advanceBackfill(
  name: string,
  changeBatch: (afterId: string) => Promise<string | undefined>,
): Promise<number | undefined> {
  const backfill = await db().backfill.findUnique({ where: { name } });
  if (!backfill) return undefined;
  const afterId = await changeBatch(backfill.afterId ?? FIRST_ID);
  // Another replica may be further on by now.
  const where = { name, afterId: backfill.afterId };
  if (afterId) await db().backfill.updateMany({ where, data: { afterId } });
  else await db().backfill.deleteMany({ where: { name } });
  return afterId ? REST_MS : undefined;
}
