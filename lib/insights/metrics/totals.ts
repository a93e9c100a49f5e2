import type { Filter } from "../../escalations/schema/filter";
import { Prisma } from "../../generated/prisma/client";
import { aggregateEscalations, aggregateFacts, countWhere } from "../aggregate";
import { toListQuery } from "../list-query";
import {
  type ComparedPeriod,
  closedIn,
  type MetricsScope,
  type Period,
  pendingAtEnd,
  periodBefore,
  raisedIn,
  ratio,
} from "./period";
import type { Totals } from "./schema";
import { CLOSED, mapClosed, type PeriodTotals } from "./timeline";

const { sql } = Prisma;

const NOT_PICKED_UP: Filter = { view: "not_picked_up" };

/** Percentiles of human decisions, in milliseconds. Null where there were none. */
interface AnswerTimes {
  waits: [p50: number, p90: number] | null;
  medianReview: number | null;
}

export async function readAnswerTimes({
  member,
  agent,
  period,
}: MetricsScope): Promise<Record<ComparedPeriod, AnswerTimes>> {
  async function readIn(range: Period): Promise<AnswerTimes> {
    const [times] = await aggregateFacts<AnswerTimes>(member, {
      filter: { agent, ...closedIn(range), ...CLOSED.humanDecisions },
      columns: {
        // Whole numbers sort faster than intervals.
        waits: sql`(percentile_disc('{0.5, 0.9}'::float8[]) WITHIN GROUP (
          ORDER BY (date_part('epoch', e."closedAt" - e."createdAt") * 1000)::int8))::float8[]`,
        medianReview: sql`percentile_disc(0.5) WITHIN GROUP (ORDER BY e."reviewMs")`,
      },
    });
    return times as AnswerTimes;
  }
  const [current, previous] = await Promise.all([readIn(period), readIn(periodBefore(period))]);
  return { current, previous };
}

/** These have a small index of their own, so the facts need not change when an agent reads an outcome. */
export async function countNotPickedUp({
  member,
  agent,
  period,
}: MetricsScope): Promise<Record<ComparedPeriod, number>> {
  const previous = periodBefore(period);
  const [counts] = await aggregateEscalations(member, {
    filter: { agent, ...closedIn({ from: previous.from, to: period.to }), ...NOT_PICKED_UP },
    columns: { current: countWhere(closedIn(period)), previous: countWhere(closedIn(previous)) },
  });
  return counts as Record<ComparedPeriod, number>;
}

function toSeconds(milliseconds: number | null | undefined): number | null {
  return typeof milliseconds === "number" ? milliseconds / 1000 : null;
}

export function presentTotals(
  agent: string | undefined,
  { period, oldestRaisedAt, overridden, suggested, withinTarget: met, ...counts }: PeriodTotals,
  { waits, medianReview }: AnswerTimes,
  notPickedUp: number,
): Totals {
  const listOf = (filter: Filter) => toListQuery({ agent, ...filter });
  const [p50, p90] = [toSeconds(waits?.[0]), toSeconds(waits?.[1])];
  const saved = (each: number | null): number | null =>
    each === null ? null : each * counts.ruleDecisions;
  return {
    from: period.from.toISOString(),
    to: period.to.toISOString(),
    ...counts,
    oldestPending: oldestRaisedAt === null ? null : toSeconds(period.to.getTime() - oldestRaisedAt),
    notPickedUp,
    override: { overridden, of: suggested, rate: ratio(overridden, suggested) },
    timeToAnswer: { p50, p90 },
    withinTarget: { met, of: counts.humanDecisions, rate: ratio(met, counts.humanDecisions) },
    saved: { waiting: saved(p50), review: saved(toSeconds(medianReview)) },
    items: {
      raised: listOf(raisedIn(period)),
      pending: listOf(pendingAtEnd(period)),
      longPending: listOf({ ...pendingAtEnd(period), dueBefore: period.to }),
      notPickedUp: listOf({ ...closedIn(period), ...NOT_PICKED_UP }),
      ...mapClosed((filter) => listOf({ ...closedIn(period), ...filter })),
    },
  };
}
