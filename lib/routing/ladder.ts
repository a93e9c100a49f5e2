import { cachedUntilSettingsChange } from "../access/cache";
import { toChannels, toPeople } from "../deliveries/audience";
import { applyChange, type EscalationChange, readCurrentRow } from "../escalations/change";
import type { EscalationRow } from "../escalations/store/row";
import { now, secondsFromNow } from "../platform/clock";
import { db } from "../platform/db";
import { SYSTEM } from "../platform/history";
import { findAvailableAssignee } from "./match";
import {
  assignedTo,
  channelsOf,
  handToPeople,
  ladderOf,
  type RoutingContext,
  readRoutingContext,
} from "./route";
import type { LadderStep } from "./schema";

const PER_SWEEP = 200;

export const organizationWithId = cachedUntilSettingsChange((id: string) =>
  db().organization.findUniqueOrThrow({ where: { id } }),
);

function remind(row: EscalationRow, context: RoutingContext): EscalationChange {
  // A channel may have been added since it was raised.
  const channels = channelsOf(row, context);
  const outbox = [
    ...toChannels(row, "long_pending", channels),
    ...toPeople(row, "long_pending", context.directory),
  ];
  return {
    event: "reminded",
    set: { notified: [...new Set([...row.notified, ...channels])] },
    outbox,
  };
}

/** Nothing if the rung is gone, away, or may not see it. */
function climbTo(
  step: LadderStep,
  row: EscalationRow,
  { directory }: RoutingContext,
): EscalationChange | undefined {
  if (step.type === "channel") {
    const channel = directory.channels.find(({ id }) => id === step.id);
    if (!channel) return undefined;
    const set = { notified: [...new Set([...row.notified, channel.id])] };
    return {
      event: "moved_up",
      detail: { to: channel.name },
      set,
      outbox: toChannels(row, "long_pending", [channel.id]),
    };
  }
  const assignee = findAvailableAssignee(
    { type: step.type, id: step.id },
    directory,
    row.restrictedTo,
  );
  if (!assignee) return undefined;
  const set = assignedTo(assignee);
  return {
    event: "moved_up",
    detail: { to: assignee.name },
    set,
    outbox: toPeople({ ...row, ...set }, "long_pending", directory),
  };
}

/** The ladder only ever tells or assigns. Step 0 is the reminder, and step 1 its first rung. */
function nextStep(row: EscalationRow, context: RoutingContext): EscalationChange {
  if (row.assigneeType === "agent")
    return {
      event: "timed_out",
      detail: { from: row.assigneeName },
      ...handToPeople(row, context),
    };
  const ladder = ladderOf(row, context);
  for (let step = row.step; step <= ladder.length; step += 1) {
    const rung = ladder[step - 1];
    const change = rung ? climbTo(rung, row, context) : remind(row, context);
    if (!change) continue;
    const following = ladder[step];
    const nextStepAt = following ? secondsFromNow(following.afterMinutes * 60) : null;
    return { ...change, set: { ...change.set, step: step + 1, nextStepAt } };
  }
  return { event: "ladder_ended", set: { nextStepAt: null } };
}

async function climb(id: string): Promise<void> {
  const row = await readCurrentRow(id);
  if (row?.status !== "pending" || !row.nextStepAt || row.nextStepAt > now()) return;
  const context = await readRoutingContext(await organizationWithId(row.organizationId), row);
  // If another change came first, the next sweep sees what it left.
  await applyChange(row, nextStep(row, context), SYSTEM);
}

/** Takes each step that is due. Returns how long until the next one is. */
export async function climbDueLadders(): Promise<number | undefined> {
  const upcoming = await db().$queryRaw<{ id: string; nextStepAt: Date }[]>`
    SELECT id, "nextStepAt" FROM "Escalation"
    WHERE "nextStepAt" IS NOT NULL AND status = 'pending' ORDER BY "nextStepAt" LIMIT ${PER_SWEEP}`;
  const started = now();
  const due = upcoming.filter(({ nextStepAt }) => nextStepAt <= started);
  await Promise.all(due.map(({ id }) => climb(id)));
  if (due.length > 0) return 0;
  return upcoming[0] && upcoming[0].nextStepAt.getTime() - now().getTime();
}
