import { now } from "../platform/clock";
import { db } from "../platform/db";
import { readCurrentRow } from "./change";

const PER_SWEEP = 200;

/** Expires what is due. Returns how long until the next one is, if any has a deadline. */
export async function expireDueEscalations(): Promise<number | undefined> {
  const upcoming = await db().$queryRaw<{ id: string; expiresAt: Date }[]>`
    SELECT id, "expiresAt" FROM "Escalation"
    WHERE "expiresAt" IS NOT NULL AND status = 'pending'
    ORDER BY "expiresAt" LIMIT ${PER_SWEEP}`;
  const started = now();
  const due = upcoming.filter(({ expiresAt }) => expiresAt <= started);
  await Promise.all(due.map(({ id }) => readCurrentRow(id)));
  if (due.length === PER_SWEEP) return 0;
  const next = upcoming[due.length];
  return next && next.expiresAt.getTime() - now().getTime();
}
