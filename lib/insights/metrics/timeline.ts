import type { Filter } from "../../escalations/schema/filter";
import { conditionOf } from "../../escalations/store/filters";
import { Prisma } from "../../generated/prisma/client";
import { aggregateFacts, countWhere } from "../aggregate";
import {
  type ComparedPeriod,
  closedIn,
  type MetricsScope,
  type Period,
  pendingAtEnd,
  periodBefore,
} from "./period";

const { sql } = Prisma;

/** What is counted among the escalations that closed in a period. */
export const CLOSED = {
  closed: {},
  humanDecisions: { only: "human_decisions" },
  ruleDecisions: { only: "rule_decisions" },
  bulkDecisions: { only: "bulk_decisions" },
  expired: { status: "expired" },
  overridden: { only: "overridden" },
  suggested: { only: "suggested" },
  withinTarget: { only: "within_target" },
} satisfies Record<string, Filter>;

type ClosedName = keyof typeof CLOSED;

export function mapClosed<Value>(
  make: (filter: Filter, name: ClosedName) => Value,
): Record<ClosedName, Value> {
  const names = Object.keys(CLOSED) as ClosedName[];
  const entries = names.map((name) => [name, make(CLOSED[name], name)]);
  return Object.fromEntries(entries);
}

export interface PeriodCounts extends Record<ClosedName, number> {
  period: Period;
  raised: number;
  /** At the period's end. */
  pending: number;
}

export interface PeriodTotals extends PeriodCounts {
  longPending: number;
  /** When the oldest of the pending was raised, in milliseconds. */
  oldestRaisedAt: number | null;
}

export interface Timeline extends Record<ComparedPeriod, PeriodTotals> {
  steps: PeriodCounts[];
}

// Time is cut into numbered buckets: 0 is all that came before the previous period, 1 is that
// period, each step of the current period has the next number, and the last is all that came after.
const PREVIOUS_BUCKET = 1;
const FIRST_STEP_BUCKET = 2;

/** The escalations that were raised in one bucket, and closed in the same or another. */
interface Cohort extends Record<ClosedName, number> {
  raisedBucket: number;
  /** What is still pending is in the last bucket. */
  closedBucket: number;
  count: number;
  firstRaisedAt: number;
  dueInCurrent: number;
  dueInPrevious: number;
}

function readCohorts({ member, agent, period }: MetricsScope, steps: Period[]): Promise<Cohort[]> {
  const previous = periodBefore(period);
  const bounds = [previous.from, ...steps.map(({ from }) => from), period.to];
  const bucketOf = (time: Prisma.Sql) => sql`width_bucket(${time}, ${bounds}::timestamptz[])`;
  const closedInEither = closedIn({ from: previous.from, to: period.to });
  return aggregateFacts(member, {
    filter: { agent },
    where: sql`${conditionOf(closedInEither)} OR ${conditionOf(pendingAtEnd(period))}`,
    groupBy: {
      raisedBucket: bucketOf(sql`e."createdAt"`),
      closedBucket: bucketOf(sql`coalesce(e."closedAt", 'infinity')`),
    },
    columns: {
      count: countWhere(),
      firstRaisedAt: sql`round(date_part('epoch', min(e."createdAt")) * 1000)`,
      dueInCurrent: countWhere({ dueBefore: period.to }),
      dueInPrevious: countWhere({ dueBefore: previous.to }),
      ...mapClosed(countWhere),
    },
  });
}

function addUp(cohorts: Cohort[], name: keyof Cohort): number {
  return cohorts.reduce((total, cohort) => total + cohort[name], 0);
}

/** Counts the period that covers the buckets from `first` to `last`. */
function countPeriod(
  cohorts: Cohort[],
  period: Period,
  [first, last]: [number, number],
  due: "dueInCurrent" | "dueInPrevious" = "dueInCurrent",
): PeriodTotals {
  const isInside = (bucket: number): boolean => bucket >= first && bucket <= last;
  const raised = cohorts.filter(({ raisedBucket }) => isInside(raisedBucket));
  const closed = cohorts.filter(({ closedBucket }) => isInside(closedBucket));
  const pending = cohorts.filter((one) => one.raisedBucket <= last && one.closedBucket > last);
  const raiseTimes = pending.map(({ firstRaisedAt }) => firstRaisedAt);
  return {
    period,
    raised: addUp(raised, "count"),
    pending: addUp(pending, "count"),
    longPending: addUp(pending, due),
    oldestRaisedAt: pending.length > 0 ? Math.min(...raiseTimes) : null,
    ...mapClosed((_filter, name) => addUp(closed, name)),
  };
}

/** One query counts both periods and every step, so that the counts add up while agents write. */
export async function countTimeline(scope: MetricsScope, steps: Period[]): Promise<Timeline> {
  const cohorts = await readCohorts(scope, steps);
  const { period } = scope;
  const lastStepBucket = PREVIOUS_BUCKET + steps.length;
  return {
    current: countPeriod(cohorts, period, [FIRST_STEP_BUCKET, lastStepBucket]),
    previous: countPeriod(
      cohorts,
      periodBefore(period),
      [PREVIOUS_BUCKET, PREVIOUS_BUCKET],
      "dueInPrevious",
    ),
    steps: steps.map((step, index) => {
      const bucket = FIRST_STEP_BUCKET + index;
      return countPeriod(cohorts, step, [bucket, bucket]);
    }),
  };
}
