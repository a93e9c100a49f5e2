import { applyChange, type EscalationChange, readCurrentRow } from "../escalations/change";
import { now } from "../platform/clock";
import { db } from "../platform/db";
import { publish } from "../platform/events/publish";
import { SYSTEM } from "../platform/history";
import { stateBeforeClaim } from "./claim";

const PER_SWEEP = 200;

async function lapse(id: string): Promise<void> {
  const row = await readCurrentRow(id);
  const until = row?.claimedUntil ?? row?.snoozedUntil;
  if (row?.status !== "pending" || !until || until > now()) return;
  const change: EscalationChange = row.claimedUntil
    ? { event: "claim_lapsed", detail: { from: row.assigneeName }, set: stateBeforeClaim(row) }
    : { event: "snooze_ended", set: { snoozedUntil: null } };
  await applyChange(row, change, SYSTEM);
  // Whoever had it before may have gone away meanwhile.
  if (row.claimedFrom) publish("settings");
}

/** Ends the claims and snoozes that are due. Returns how long until the next one is. */
export async function endDueClaimsAndSnoozes(): Promise<number | undefined> {
  const upcoming = await db().$queryRaw<{ id: string; until: Date }[]>`
    SELECT id, coalesce("claimedUntil", "snoozedUntil") AS until FROM "Escalation"
    WHERE status = 'pending' AND ("claimedUntil" IS NOT NULL OR "snoozedUntil" IS NOT NULL)
    ORDER BY until LIMIT ${PER_SWEEP}`;
  const started = now();
  const due = upcoming.filter(({ until }) => until <= started);
  await Promise.all(due.map(({ id }) => lapse(id)));
  if (due.length > 0) return 0;
  return upcoming[0] && upcoming[0].until.getTime() - now().getTime();
}
