import type { FailedCheck, Limits } from "../../settings/limits";

export interface Spent {
  runs: number;
  toolCalls: number;
  cost: number;
  irreversible: number;
}

export type Spending = Record<"day" | "run", Spent>;

export const NOTHING_SPENT: Spent = { runs: 0, toolCalls: 0, cost: 0, irreversible: 0 };

export const BUDGETS = {
  runsPerDay: { period: "day", measure: "runs" },
  toolCallsPerRun: { period: "run", measure: "toolCalls" },
  toolCallsPerDay: { period: "day", measure: "toolCalls" },
  costPerRun: { period: "run", measure: "cost" },
  costPerDay: { period: "day", measure: "cost" },
  irreversiblePerRun: { period: "run", measure: "irreversible" },
} as const;

export type BudgetName = keyof typeof BUDGETS;

export const BUDGET_NAMES = Object.keys(BUDGETS) as BudgetName[];
export const WARNING_SHARE = 0.8;

// Without this, 0.1 and 0.2 would cross a limit of 0.3.
function rounded(value: number): number {
  return Number(value.toPrecision(15));
}

function plus(spent: Spent, more: Partial<Spent>): Spent {
  return {
    runs: spent.runs + (more.runs ?? 0),
    toolCalls: spent.toolCalls + (more.toolCalls ?? 0),
    cost: rounded(spent.cost + (more.cost ?? 0)),
    irreversible: spent.irreversible + (more.irreversible ?? 0),
  };
}

export interface BudgetCharge {
  after: Spending;
  /** The first limit that it would cross. */
  crossed?: FailedCheck;
  /** The limits that it takes to 80%. */
  neared: FailedCheck[];
}

/** Only what a charge adds to can trip, so a free call still runs on a spent budget. */
export function chargeBudgets(
  limits: Limits,
  before: Spending,
  more: Partial<Spent>,
): BudgetCharge {
  const after = { day: plus(before.day, more), run: plus(before.run, more) };
  const neared: FailedCheck[] = [];
  for (const subject of BUDGET_NAMES) {
    const { period, measure } = BUDGETS[subject];
    const limit = limits[subject];
    if (limit === undefined || !more[measure]) continue;
    const value = after[period][measure];
    const trip: FailedCheck = { type: "budget", subject, details: { limit, value } };
    if (value > limit) return { after, crossed: trip, neared: [] };
    const warnAt = rounded(limit * WARNING_SHARE);
    if (before[period][measure] < warnAt && value >= warnAt) neared.push(trip);
  }
  return { after, neared };
}
