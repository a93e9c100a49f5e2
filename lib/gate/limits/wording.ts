import { formatNumber } from "../../platform/text";
import type { FailedCheck, LimitName } from "../../settings/limits";

export const LIMIT_LABELS: Record<LimitName, string> = {
  runsPerDay: "Runs a day",
  toolCallsPerRun: "Tool calls a run",
  toolCallsPerDay: "Tool calls a day",
  costPerRun: "Cost a run",
  costPerDay: "Cost a day",
  irreversiblePerRun: "Irreversible calls a run",
  repeatedCalls: "Same call in a row",
  loopRepeats: "Turns of a loop",
  emptyReplies: "Empty replies in a row",
  errorRate: "Error rate",
  errorWindow: "Runs in the error rate",
  cooldownSeconds: "Cooldown, seconds",
  minConfidence: "Lowest confidence",
};

export function formatPercent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}

export function warnOfSpentBudget(
  agent: string,
  { needed, limit }: { needed: number; limit: number },
): string {
  const reason =
    needed > limit
      ? `needs ${formatNumber(needed)}, and the limit is ${formatNumber(limit)}`
      : `has used all of its limit of ${formatNumber(limit)}`;
  return `Resuming without a higher limit would suspend the agent again at once: ${agent} ${reason}.`;
}

export function titleOfTrip({
  subject,
  details: { limit, value, calls = [] },
}: FailedCheck): string {
  switch (subject) {
    case "repeatedCalls":
      return `Stuck: the same call to ${calls[0]} ${value} times in a row`;
    case "loopRepeats":
      return `Looping: the same ${calls.length} calls ${value} times in a row`;
    case "emptyReplies":
      return value === 1 ? "An empty reply" : `${value} empty replies in a row`;
    case "errorRate":
      return `${formatPercent(value)} of recent runs failed`;
    case "minConfidence":
      return `Low confidence: ${formatPercent(value)}`;
    default:
      return `Budget reached: ${LIMIT_LABELS[subject].toLowerCase()}, limit ${limit}`;
  }
}
