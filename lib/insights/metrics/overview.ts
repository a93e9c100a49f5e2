import type { MemberActor } from "../../access/actor";
import type { Filter } from "../../escalations/schema/filter";
import { Prisma } from "../../generated/prisma/client";
import { humanize } from "../../platform/text";
import { itemsOf } from "../items";
import { Measurer } from "../measure";
import { type Period, raisedIn } from "./period";
import type { Metrics, Slice } from "./schema";
import { MOST_ROWS } from "./slices";

type FlagFilter = Filter & Required<Pick<Filter, "flag">>;

/** By the list's own filter, so that a flag has one definition and its count opens its items. */
async function countFlagged(
  measurer: Measurer,
  filter: FlagFilter,
): Promise<{ total: Slice; byAgent: Slice[] }> {
  const agents = await measurer.measure<{ agent: string; count: number }>({
    filter,
    by: { agent: Prisma.sql`a.name` },
    columns: { count: measurer.count() },
  });
  return {
    total: {
      label: humanize(filter.flag),
      count: agents.reduce((total, { count }) => total + count, 0),
      items: itemsOf(filter),
    },
    byAgent: agents
      .slice(0, MOST_ROWS)
      .map(({ agent, count }) => ({ label: agent, count, items: itemsOf({ ...filter, agent }) })),
  };
}

export async function countFlags(
  member: MemberActor,
  period: Period,
  agent?: string,
): Promise<NonNullable<Metrics["overview"]>> {
  const measurer = new Measurer(member);
  const [late, repeated, needless] = await Promise.all([
    // Whenever it was raised: a range would hide those that have waited longest.
    countFlagged(measurer, { agent, flag: "long_pending" }),
    countFlagged(measurer, { agent, flag: "repeated", ...raisedIn(period) }),
    countFlagged(measurer, { agent, flag: "should_have_acted", ...raisedIn(period) }),
  ]);
  return {
    flags: [late.total, repeated.total, needless.total],
    longPendingByAgent: late.byAgent,
    repeatedByAgent: repeated.byAgent,
    shouldHaveActedByAgent: needless.byAgent,
  };
}
