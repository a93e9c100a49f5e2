import type { Escalation } from "../generated/prisma/client";
import { formatDuration, plural } from "../platform/text";
import { type Flag, OPPOSING_VERDICTS } from "./vocabulary";

/** Kept on a group while it is asked often enough to be flagged. */
export interface RepeatCount {
  count: number;
  days: number;
}

/** Kept for a kind of call or question while people reliably agree with its agent on it. */
export interface Agreement {
  flag: "should_have_acted" | "rubber_stamping";
  accepted: number;
  judged: number;
  days: number;
  /** Null when none of them was answered in the console. */
  medianReviewMs: number | null;
}

export interface FlagCounts {
  repeats: RepeatCount | null;
  agreement: Agreement | null;
}

/** What flags are worked out from, beside the tallies and the times. */
export const FLAG_COLUMNS = [
  "kind",
  "status",
  "test",
  "feedback",
  "wasAllowed",
  "exemption",
  "verdict",
  "overridden",
  "decidedByType",
] as const;

export interface FlagFacts extends FlagCounts, Pick<Escalation, (typeof FLAG_COLUMNS)[number]> {
  createdAt: Date | string;
  dueAt: Date | string;
}

export interface RaisedFlag {
  name: Flag;
  reason: string;
}

export function repeatsReason({ count, days }: RepeatCount): string {
  return `This same decision was asked ${count} times in the last ${plural(days, "day")}.`;
}

export function agreementReason({
  flag,
  accepted,
  judged,
  days,
  medianReviewMs,
}: Agreement): string {
  const record = `On similar escalations, people agreed with this agent ${accepted} of ${judged} times in the last ${plural(days, "day")}`;
  if (medianReviewMs === null) return `${record}. Their review time is unknown.`;
  const seconds = `${(medianReviewMs / 1000).toFixed(1)} s`;
  if (flag === "should_have_acted") return `${record}, and their median review took ${seconds}.`;
  return `${record}, but their median review took only ${seconds}, so their agreement proves nothing.`;
}

/** Where a person or a rule had a say of their own, asking was not for nothing. */
function wentUnopposed({ overridden, decidedByType, verdict }: FlagFacts): boolean {
  return (
    !overridden && decidedByType !== "rule" && !(verdict && OPPOSING_VERDICTS.includes(verdict))
  );
}

function actedReason(facts: FlagFacts): string | undefined {
  const { feedback, wasAllowed, agreement, exemption } = facts;
  if (exemption || !wentUnopposed(facts)) return undefined;
  if (feedback.includes("could_have_acted"))
    return "The reviewer said that the agent could have decided this itself.";
  if (wasAllowed) return "The agent asked to use a tool that it is already allowed to use.";
  return agreement?.flag === "should_have_acted" ? agreementReason(agreement) : undefined;
}

/** Runs in the browser too, where time passes without a new read. */
export function flagsOf(facts: FlagFacts, at: Date): RaisedFlag[] {
  const { status, repeats, agreement } = facts;
  if (facts.test || facts.kind === "record") return [];
  const dueAt = new Date(facts.dueAt);
  const isLate = status === "pending" && dueAt < at;
  const target = dueAt.getTime() - new Date(facts.createdAt).getTime();
  const reasons: Record<Flag, string | false | null | undefined> = {
    long_pending:
      isLate && `This escalation has waited past its target of ${formatDuration(target)}.`,
    repeated: repeats && repeatsReason(repeats),
    should_have_acted: actedReason(facts),
    rubber_stamping:
      agreement?.flag === "rubber_stamping" && wentUnopposed(facts) && agreementReason(agreement),
  };
  return Object.entries(reasons).flatMap(([name, reason]) =>
    reason ? [{ name: name as Flag, reason }] : [],
  );
}
