import type { Rows } from "../ledger/rows";
import type { Activity, Picked } from "./activity";
import { closedIn, type Period, pendingAtEnd, raisedIn, ratio } from "./period";
import type { Point } from "./schema";
import { CLOSED } from "./totals";

/** One point for each step. Past backlog follows from what was raised and closed since. */
export function seriesOf(all: Picked, activity: Activity, steps: Period[]): Point[] {
  const starts = steps.map(({ from }) => from);
  const raises = activity.raised.rows.splitAt("createdAt", starts);
  const closings = activity.closed.rows.splitAt("closedAt", starts);
  let pending = activity.pending.rows.size - activity.raised.rows.size + activity.closed.rows.size;
  return steps.map((step, index) => {
    const [raised, closed] = [raises[index] as Rows, closings[index] as Rows];
    const [overridden, of] = [closed.count(CLOSED.overridden), closed.count(CLOSED.suggested)];
    pending += raised.size - closed.size;
    return {
      from: step.from.toISOString(),
      to: step.to.toISOString(),
      raised: raised.size,
      closed: closed.size,
      pending,
      ruleDecisions: closed.count(CLOSED.ruleDecisions),
      overridden,
      of,
      rate: ratio(overridden, of),
      items: {
        raised: all.itemsWhere(raisedIn(step)),
        closed: all.itemsWhere(closedIn(step)),
        pending: all.itemsWhere(pendingAtEnd(step)),
        ruleDecisions: all.itemsWhere({ ...closedIn(step), ...CLOSED.ruleDecisions }),
        suggested: all.itemsWhere({ ...closedIn(step), ...CLOSED.suggested }),
      },
    };
  });
}
