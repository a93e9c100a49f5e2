import { inBackground } from "../background";
import { now } from "../clock";
import { db } from "../db";
import { listen } from "../events/hub";
import { currentRow } from "./change";

const PER_SWEEP = 200;
const AFTER_NEWS_MS = 50;
const AFTER_FAILURE_MS = 1000;
// Also keeps the delay within what a timer can hold.
const LONGEST_SLEEP_MS = 3_600_000;

/** Expires what is due. Returns how long until the next one is, if any has a deadline. */
export async function expireDue(): Promise<number | undefined> {
  const upcoming = await db().$queryRaw<{ id: string; expiresAt: Date }[]>`
    SELECT id, "expiresAt" FROM "Escalation"
    WHERE "expiresAt" IS NOT NULL AND status = 'pending'
    ORDER BY "expiresAt" LIMIT ${PER_SWEEP}`;
  const started = now();
  const due = upcoming.filter(({ expiresAt }) => expiresAt <= started);
  await Promise.all(due.map(({ id }) => currentRow(id)));
  if (due.length === PER_SWEEP) return 0;
  const next = upcoming[due.length];
  return next && next.expiresAt.getTime() - now().getTime();
}

/** Sleeps until the next deadline, so that an idle server asks the database nothing. */
export function startExpiring(): () => void {
  let timer: NodeJS.Timeout | undefined;
  let wakesAt = Number.POSITIVE_INFINITY;
  let stopped = false;

  function sweepWithin(delayMs: number): void {
    const delay = Math.min(Math.max(delayMs, 0), LONGEST_SLEEP_MS);
    if (stopped || performance.now() + delay >= wakesAt) return;
    clearTimeout(timer);
    wakesAt = performance.now() + delay;
    timer = setTimeout(() => inBackground("expire escalations", sweep()), delay);
  }

  async function sweep(): Promise<void> {
    wakesAt = Number.POSITIVE_INFINITY;
    let delay: number | undefined = AFTER_FAILURE_MS;
    try {
      delay = await expireDue();
    } finally {
      if (delay !== undefined) sweepWithin(delay);
    }
  }

  const stopListening = listen("expiry", () => sweepWithin(AFTER_NEWS_MS));
  sweepWithin(0);
  return () => {
    stopped = true;
    stopListening();
    clearTimeout(timer);
  };
}
