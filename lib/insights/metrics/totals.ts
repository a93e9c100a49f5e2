import quickselect from "quickselect";
import type { Filter } from "../../escalations/schema/filter";
import type { Activity } from "./activity";
import { ratio } from "./period";
import type { Totals } from "./schema";

/** What is counted among the escalations that closed in a period. */
export const CLOSED = {
  closed: {},
  humanDecisions: { only: "human_decisions" },
  ruleDecisions: { only: "rule_decisions" },
  bulkDecisions: { only: "bulk_decisions" },
  expired: { status: "expired" },
  notPickedUp: { view: "not_picked_up" },
  overridden: { only: "overridden" },
  suggested: { only: "suggested" },
  withinTarget: { only: "within_target" },
} satisfies Record<string, Filter>;

function eachClosed<Value>(make: (filter: Filter) => Value): Record<keyof typeof CLOSED, Value> {
  const entries = Object.entries(CLOSED).map(([name, filter]) => [name, make(filter)]);
  return Object.fromEntries(entries);
}

/** The smallest value that this share of them does not exceed, in seconds. It reorders them. */
export function percentile(milliseconds: Float64Array, share: number): number | null {
  if (milliseconds.length === 0) return null;
  const place = Math.ceil(share * milliseconds.length) - 1;
  quickselect(milliseconds as unknown as number[], place);
  return (milliseconds[place] as number) / 1000;
}

export function totalsOf({ period, raised, closed, pending }: Activity): Totals {
  const {
    overridden,
    suggested,
    withinTarget: met,
    ...counts
  } = eachClosed((filter) => closed.rows.count(filter));
  const late = pending.where({ dueBefore: period.to });
  const byPeople = closed.rows.where(CLOSED.humanDecisions);
  const waits = byPeople.waits(period.to);
  const p50 = percentile(waits, 0.5);
  const ages = pending.rows.values("createdAt").map((time) => period.to.getTime() - time);
  const saved = (each: number | null): number | null =>
    each === null ? null : each * counts.ruleDecisions;
  return {
    from: period.from.toISOString(),
    to: period.to.toISOString(),
    raised: raised.rows.size,
    pending: pending.rows.size,
    longPending: late.rows.size,
    oldestPending: percentile(ages, 1),
    ...counts,
    override: { overridden, of: suggested, rate: ratio(overridden, suggested) },
    timeToAnswer: { p50, p90: percentile(waits, 0.9) },
    withinTarget: { met, of: counts.humanDecisions, rate: ratio(met, counts.humanDecisions) },
    saved: { waiting: saved(p50), review: saved(percentile(byPeople.values("reviewMs"), 0.5)) },
    items: {
      raised: raised.items,
      pending: pending.items,
      longPending: late.items,
      ...eachClosed((filter) => closed.itemsWhere(filter)),
    },
  };
}
