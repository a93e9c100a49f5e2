import type { Filter } from "../../escalations/schema/filter";
import { Prisma } from "../../generated/prisma/client";
import { itemsOf, type Measurer } from "../measure";
import { closedIn, type Period, pendingAtEnd, raisedIn, ratio } from "./period";
import type { Totals } from "./schema";

const { sql } = Prisma;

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

type Closed = Record<keyof typeof CLOSED, number> & Record<"p50" | "p90" | "review", number | null>;

export function mapValues<From, To>(
  object: Record<string, From>,
  change: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));
}

export async function totalsOf(measurer: Measurer, period: Period): Promise<Totals> {
  const percentile = (fraction: number, value: Prisma.Sql): Prisma.Sql =>
    measurer.over(
      CLOSED.humanDecisions,
      sql`percentile_disc(${fraction}::float8) WITHIN GROUP (ORDER BY ${value})`,
    );
  const waited = sql`date_part('epoch', e."closedAt" - e."createdAt")`;
  const late = { dueBefore: period.to };

  const [{ raised }, backlog, closed] = await Promise.all([
    measurer.total<{ raised: number }>(raisedIn(period), { raised: measurer.count() }),
    measurer.total<Pick<Totals, "pending" | "longPending" | "oldestPending">>(
      pendingAtEnd(period),
      {
        pending: measurer.count(),
        longPending: measurer.count(late),
        oldestPending: sql`date_part('epoch', ${period.to}::timestamptz - min(e."createdAt"))`,
      },
    ),
    measurer.total<Closed>(closedIn(period), {
      ...mapValues<Filter, Prisma.Sql>(CLOSED, (filter) => measurer.count(filter)),
      p50: percentile(0.5, waited),
      p90: percentile(0.9, waited),
      review: percentile(0.5, sql`e."reviewMs"::float8 / 1000`),
    }),
  ]);
  const { overridden, suggested, withinTarget: met, p50, p90, review, ...counts } = closed;
  const saved = (each: number | null): number | null =>
    each === null ? null : each * counts.ruleDecisions;
  return {
    from: period.from.toISOString(),
    to: period.to.toISOString(),
    raised,
    ...backlog,
    ...counts,
    override: { overridden, of: suggested, rate: ratio(overridden, suggested) },
    timeToAnswer: { p50, p90 },
    withinTarget: { met, of: counts.humanDecisions, rate: ratio(met, counts.humanDecisions) },
    saved: { waiting: saved(p50), review: saved(review) },
    items: {
      raised: itemsOf(raisedIn(period)),
      pending: itemsOf(pendingAtEnd(period)),
      longPending: itemsOf({ ...pendingAtEnd(period), ...late }),
      ...mapValues<Filter, Totals["items"][string]>(CLOSED, (filter) =>
        itemsOf({ ...closedIn(period), ...filter }),
      ),
    },
  };
}
