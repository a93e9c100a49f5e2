import { Prisma } from "../../generated/prisma/client";
import { itemsOf, type Measurer } from "../measure";
import { closedIn, type Period, pendingAtEnd, raisedIn, ratio } from "./period";
import type { Point } from "./schema";
import { CLOSED } from "./totals";

type Counted<Name extends string> = Record<Name | "step", number>;

/** One point for each step. Past backlog follows from what was raised and closed since. */
export async function seriesOf(
  measurer: Measurer,
  period: Period,
  steps: Period[],
): Promise<Point[]> {
  const starts = steps.map(({ from }) => from.toISOString());
  const stepOf = (column: string): Prisma.Sql =>
    Prisma.sql`width_bucket(${Prisma.raw(column)}, ${starts}::timestamptz[]) - 1`;

  const [before, raises, closings] = await Promise.all([
    measurer.total<{ pending: number }>(pendingAtEnd({ ...period, to: period.from }), {
      pending: measurer.count(),
    }),
    measurer.measure<Counted<"raised">>({
      filter: raisedIn(period),
      by: { step: stepOf(`e."createdAt"`) },
      columns: { raised: measurer.count() },
    }),
    measurer.measure<Counted<"closed" | "ruleDecisions" | "overridden" | "of">>({
      filter: closedIn(period),
      by: { step: stepOf(`e."closedAt"`) },
      columns: {
        closed: measurer.count(),
        ruleDecisions: measurer.count(CLOSED.ruleDecisions),
        overridden: measurer.count(CLOSED.overridden),
        of: measurer.count(CLOSED.suggested),
      },
    }),
  ]);

  let { pending } = before;
  return steps.map((step, index) => {
    const { raised = 0 } = raises.find((row) => row.step === index) ?? {};
    const {
      closed = 0,
      ruleDecisions = 0,
      overridden = 0,
      of = 0,
    } = closings.find((row) => row.step === index) ?? {};
    pending += raised - closed;
    return {
      from: step.from.toISOString(),
      to: step.to.toISOString(),
      raised,
      closed,
      pending,
      ruleDecisions,
      overridden,
      of,
      rate: ratio(overridden, of),
      items: {
        raised: itemsOf(raisedIn(step)),
        closed: itemsOf(closedIn(step)),
        pending: itemsOf(pendingAtEnd(step)),
        ruleDecisions: itemsOf({ ...closedIn(step), ...CLOSED.ruleDecisions }),
        suggested: itemsOf({ ...closedIn(step), ...CLOSED.suggested }),
      },
    };
  });
}
