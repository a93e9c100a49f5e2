import { compareNumbers } from "../json/decimal";
import { canonicalJson, stringifyJson } from "../json/stringify";
import { childAt, isJsonNumber, type Json, numberText, parsePointer } from "../json/value";

export const OPERATORS = ["eq", "in", "lt", "lte", "gt", "gte"] as const;

export type Operator = (typeof OPERATORS)[number];

export interface Condition {
  path: string;
  op: Operator;
  value: Json;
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

/** Types are never converted: `"50"` is not 50, and a missing value meets no condition. */
export function holds({ path, op, value }: Condition, values: Json): boolean {
  const actual = parsePointer(path).reduce<Json | undefined>(childAt, values);
  if (actual === undefined) return false;
  if (op === "eq" || op === "in") {
    const wanted = op === "in" && Array.isArray(value) ? value : [value];
    return wanted.map(canonicalJson).includes(canonicalJson(actual));
  }
  if (!isJsonNumber(actual) || !isJsonNumber(value)) return false;
  return ORDERS[op](compareNumbers(numberText(actual), numberText(value)));
}

export function describeCondition({ path, op, value }: Condition): string {
  return `${parsePointer(path).join(".") || "the arguments"} ${OPERATOR_WORDS[op]} ${stringifyJson(value)}`;
}
