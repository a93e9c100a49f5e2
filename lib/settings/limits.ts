import { z } from "zod";
import { looseNumber } from "../platform/input/fields";
import { exactObject } from "../platform/input/objects";

const MOST = 1_000_000_000;
const count = (least: number, most = MOST) => z.int().min(least).max(most);
const amount = z.number().min(0).max(1e12);

/** Each check is off until its limit is set. The last two only tune others. */
const LIMIT_VALUES = {
  runsPerDay: count(0),
  toolCallsPerRun: count(0),
  toolCallsPerDay: count(0),
  costPerRun: amount,
  costPerDay: amount,
  irreversiblePerRun: count(0),
  repeatedCalls: count(2).describe("The same call this many times in a row trips."),
  loopRepeats: count(2).describe("A sequence of calls made this many times in a row trips."),
  emptyReplies: count(1).describe("This many runs in a row with a blank reply trip."),
  errorRate: z.number().positive().max(1).describe("This share of the latest runs failing trips."),
  minConfidence: z.number().min(0).max(1).describe("A run that ends under this raises an alert."),
  errorWindow: count(1, 100).describe("How many runs errorRate looks at. 10 by default."),
  cooldownSeconds: count(1).describe("A health check's rest after a resume. 300 by default."),
};

export type LimitName = keyof typeof LIMIT_VALUES;
export type Limits = Partial<Record<LimitName, number>>;

export const LIMIT_NAMES = Object.keys(LIMIT_VALUES) as LimitName[];

export function limitField(name: LimitName) {
  return looseNumber(LIMIT_VALUES[name]);
}

export const limitsChangeSchema = exactObject(
  Object.fromEntries(LIMIT_NAMES.map((name) => [name, limitField(name).nullable().optional()])),
  { keepNull: LIMIT_NAMES },
).describe("Limits left out stay as they are, and null turns one off.");

export const limitsSchema = z.object(LIMIT_VALUES).partial();

/** A check that failed, in the shape of an alert. */
export interface FailedCheck {
  type: "budget" | "health" | "confidence";
  subject: LimitName;
  details: {
    limit: number;
    value: number;
    tool?: string;
    /** The tools of the calls that repeat, in order. */
    calls?: string[];
    reasoning?: string;
  };
}
