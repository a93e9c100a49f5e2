import { compareNumbers } from "../platform/json/decimal";
import { parseEmbedded } from "../platform/json/parse";
import { canonicalJson, stringifyJson } from "../platform/json/stringify";
import { isJsonNumber, type Json, numberText, RawJson } from "../platform/json/value";
import { collapseWhitespace } from "../platform/text";
import { type CallValues, describePath, valueAt } from "./call-paths";

export const OPERATORS = ["eq", "in", "lt", "lte", "gt", "gte"] as const;

export type Operator = (typeof OPERATORS)[number];

export interface Condition {
  path: string;
  op: Operator;
  value: Json;
  /** It also holds where the call leaves this argument out. */
  optional?: boolean;
}

export const OPERATOR_WORDS: Record<Operator, string> = {
  eq: "is",
  in: "is one of",
  lt: "is less than",
  lte: "is at most",
  gt: "is more than",
  gte: "is at least",
};

const ORDERS = {
  lt: (order: number) => order < 0,
  lte: (order: number) => order <= 0,
  gt: (order: number) => order > 0,
  gte: (order: number) => order >= 0,
};

export function isUpperBound({ op }: Condition): boolean {
  return op === "lt" || op === "lte";
}

/** The values that an `eq` or `in` allows. */
export function listedValues({ op, value }: Condition): Json[] | undefined {
  if (op === "in" && Array.isArray(value)) return value;
  return op === "eq" ? [value] : undefined;
}

/** What a tool may well take this value for: " PROD" for "prod", and "50" for 50. */
function readLoosely(value: Json): Json {
  if (typeof value !== "string") return value;
  const text = collapseWhitespace(value).toLowerCase();
  if (text === "true" || text === "false") return text === "true";
  return /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/.test(text) ? new RawJson(text.replace(/^\+/, "")) : text;
}

/** A permission converts no type: `"50"` is not 50. A refusal is read `loosely`. */
export function allowsValue(condition: Condition, given: Json, loosely = false): boolean {
  const read = loosely ? readLoosely : (value: Json) => value;
  const { op, value } = condition;
  const actual = read(given);
  if (op === "eq" || op === "in") {
    const items = loosely && Array.isArray(given) ? given.map(read) : [];
    const texts = new Set([actual, ...items].map(canonicalJson));
    return (listedValues(condition) ?? []).some((one) => texts.has(canonicalJson(read(one))));
  }
  // "5,000" or "all" must not slip past a limit by being no number.
  if (!isJsonNumber(actual) || !isJsonNumber(value)) return loosely && actual !== null;
  return ORDERS[op](compareNumbers(numberText(actual), numberText(value)));
}

export function meetsCondition(condition: Condition, call: CallValues, loosely = false): boolean {
  // Some frameworks send the arguments as JSON text.
  const embedded = loosely && typeof call.arguments === "string" && parseEmbedded(call.arguments);
  const actual = valueAt(embedded ? { ...call, arguments: embedded } : call, condition.path);
  if (actual === undefined) return condition.optional ?? false;
  return allowsValue(condition, actual, loosely);
}

/** In a rule that approves, an upper bound alone means "from 0". */
export function withLowerBounds(where: Condition[]): Condition[] {
  const bounded = new Set(where.filter((one) => !isUpperBound(one)).map(({ path }) => path));
  return where.flatMap((condition): Condition[] => {
    if (bounded.has(condition.path)) return [condition];
    bounded.add(condition.path);
    return [{ ...condition, op: "gte", value: 0 }, condition];
  });
}

export function describeCondition({ path, op, value, optional }: Condition): string {
  const subject = `${describePath(path)}${optional ? ", if given," : ""}`;
  return `${subject} ${OPERATOR_WORDS[op]} ${stringifyJson(value)}`;
}
