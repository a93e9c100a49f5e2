import type { MemberActor } from "../../access/actor";
import type { Filter } from "../../escalations/schema/filter";
import { Prisma } from "../../generated/prisma/client";
import { humanize } from "../../platform/text";
import { ALL_ROWS, aggregateEscalations, aggregateFacts, countWhere } from "../aggregate";
import { toListQuery } from "../list-query";
import { MOST_ROWS } from "./breakdown-query";
import { type MetricsScope, raisedIn } from "./period";
import type { Metrics, Slice } from "./schema";

type FlagFilter = Filter & Required<Pick<Filter, "flag">>;

async function countFlagged(
  member: MemberActor,
  filter: FlagFilter,
  aggregate = aggregateFacts,
): Promise<{ total: Slice; byAgent: Slice[] }> {
  const agents = await aggregate<{ agent: string; count: number }>(member, {
    filter,
    groupBy: { agent: Prisma.sql`a.name` },
    columns: { count: countWhere() },
    top: ALL_ROWS,
  });
  return {
    total: {
      label: humanize(filter.flag),
      count: agents.reduce((total, { count }) => total + count, 0),
      items: toListQuery(filter),
    },
    byAgent: agents.slice(0, MOST_ROWS).map(({ agent, count }) => ({
      label: agent,
      count,
      items: toListQuery({ ...filter, agent }),
    })),
  };
}

export async function countFlags({
  member,
  agent,
  period,
}: MetricsScope): Promise<NonNullable<Metrics["overview"]>> {
  const raised = { agent, ...raisedIn(period) };
  const [late, repeated, needless] = await Promise.all([
    // Whenever it was raised: a range would hide those that have waited longest.
    countFlagged(member, { agent, flag: "long_pending" }),
    countFlagged(member, { ...raised, flag: "repeated" }),
    // This flag needs columns that are not facts, and has indexes of its own.
    countFlagged(member, { ...raised, flag: "should_have_acted" }, aggregateEscalations),
  ]);
  return {
    flags: [late.total, repeated.total, needless.total],
    longPendingByAgent: late.byAgent,
    repeatedByAgent: repeated.byAgent,
    shouldHaveActedByAgent: needless.byAgent,
  };
}
