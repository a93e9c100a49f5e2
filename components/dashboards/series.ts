import type { Point } from "@/lib/insights/metrics/schema";

/** Below this, one decision moves a rate by more than ten points. */
export const FEW_DECISIONS = 10;

export interface Series {
  label: string;
  /** A text colour, which lines, dots and columns take. */
  colour: string;
  /** Which of a point's lists it opens. */
  opens: string;
  value: (point: Point) => number | null;
  detail?: (point: Point) => string;
  /** Whether the value rests on too little to be trusted. */
  isUncertain?: (point: Point) => boolean;
}

const hasFewDecisions = ({ of }: Point): boolean => of > 0 && of < FEW_DECISIONS;

export const OVERRIDE_RATE: Series = {
  label: "Override rate",
  colour: "text-data-1",
  opens: "suggested",
  value: ({ rate }) => rate,
  detail: (point) =>
    point.of > 0
      ? ` (${point.overridden} of ${point.of}${hasFewDecisions(point) ? ", very few decisions" : ""})`
      : "",
  isUncertain: hasFewDecisions,
};

function countSeries(
  name: "pending" | "raised" | "closed" | "ruleDecisions",
  label: string,
  colour: string,
): Series {
  return { label, colour, opens: name, value: (point) => point[name] };
}

export const PENDING = countSeries("pending", "Pending", "text-data-1");
export const RAISED = countSeries("raised", "Raised", "text-data-1");
export const CLOSED = countSeries("closed", "Closed", "text-data-2");
export const BY_RULES = countSeries("ruleDecisions", "Decided by a standing answer", "text-data-2");
