import { HOUR_MS, secondsFromNow } from "../platform/clock";
import { db } from "../platform/db";

const REMEMBERED_SECONDS = 30 * 24 * 3600;
const PER_SWEEP = 10_000;

/**
 * The gate remembers a run or a key for 30 days, and an irreversible call's key for good. Returns
 * how long until it should look again.
 */
export async function forgetOldCalls(): Promise<number> {
  const before = secondsFromNow(-REMEMBERED_SECONDS);
  const forgotten = await Promise.all([
    db().$executeRaw`DELETE FROM "GatedCall" WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM "GatedCall" WHERE at < ${before} AND "holderHash" IS NULL LIMIT ${PER_SWEEP}))`,
    db().$executeRaw`DELETE FROM "Run" WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM "Run" WHERE at < ${before} LIMIT ${PER_SWEEP}))`,
  ]);
  return forgotten.includes(PER_SWEEP) ? 0 : HOUR_MS;
}
