import type { Filter } from "../../escalations/schema/filter";
import { toListQuery } from "../list-query";
import { closedIn, pendingAtEnd, raisedIn, ratio } from "./period";
import type { Point } from "./schema";
import { CLOSED, type PeriodCounts } from "./timeline";

export function presentPoint(agent: string | undefined, counts: PeriodCounts): Point {
  const { period, raised, closed, pending, ruleDecisions, overridden, suggested } = counts;
  const listOf = (filter: Filter) => toListQuery({ agent, ...filter });
  return {
    from: period.from.toISOString(),
    to: period.to.toISOString(),
    raised,
    closed,
    pending,
    ruleDecisions,
    overridden,
    of: suggested,
    rate: ratio(overridden, suggested),
    items: {
      raised: listOf(raisedIn(period)),
      closed: listOf(closedIn(period)),
      pending: listOf(pendingAtEnd(period)),
      ruleDecisions: listOf({ ...closedIn(period), ...CLOSED.ruleDecisions }),
      suggested: listOf({ ...closedIn(period), ...CLOSED.suggested }),
    },
  };
}
