import type { z } from "zod";
import { type FieldError, invalidFields } from "../errors";
import { formatPath, isJsonNumber, numberText } from "../json/value";
import { plural } from "../text";
import { forgetUnknownFields } from "./unknown-fields";

const MOST_ERRORS = 20;
const MOST_WARNINGS = 30;
// A longer value is described, not quoted: cutting it could leave half a secret unmasked.
const LONGEST_QUOTED = 80;

const TYPE_NAMES: Record<string, string> = {
  string: "a string",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

// Parsing is synchronous, so one collector serves every request.
let warnings = new Set<string>();

/** For schemas: says what was forgiven in the input being parsed. */
export function addInputWarning(message: string): void {
  if (warnings.size < MOST_WARNINGS) warnings.add(message);
}

export function describeValue(value: unknown): string {
  if (value === undefined) return "nothing";
  if (Array.isArray(value)) return `a list of ${plural(value.length, "item")}`;
  if (typeof value === "object" && value !== null && !isJsonNumber(value)) return "an object";
  const text = isJsonNumber(value) ? numberText(value) : JSON.stringify(value);
  if (text.length <= LONGEST_QUOTED) return text;
  return plural((typeof value === "string" ? value : text).length, "character");
}

function describeBound(origin: string, bound: number | bigint): string {
  if (origin === "string") return plural(Number(bound), "character");
  return origin === "array" ? plural(Number(bound), "item") : String(bound);
}

type BoundIssue = z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall;

function describeRelation(code: BoundIssue["code"], inclusive = true): string {
  if (code === "too_big") return inclusive ? "at most" : "less than";
  return inclusive ? "at least" : "more than";
}

/** The limit and what came, so that a model can fix its request. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  const came = describeValue(issue.input);
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "This field is required.";
      return `Expected ${TYPE_NAMES[issue.expected] ?? issue.expected}, but got ${came}.`;
    case "invalid_value":
      return `Expected one of ${issue.values.join(", ")}, but got ${came}.`;
    case "too_big":
      return `Expected ${describeRelation(issue.code, issue.inclusive)} ${describeBound(issue.origin, issue.maximum)}, but got ${came}.`;
    case "too_small":
      return `Expected ${describeRelation(issue.code, issue.inclusive)} ${describeBound(issue.origin, issue.minimum)}, but got ${came}.`;
    case "unrecognized_keys":
      return `Unknown field: ${issue.keys.slice(0, 5).map(describeValue).join(", ")}.`;
    default:
      return undefined;
  }
}

function describeExpected(issue: z.core.$ZodIssue): FieldError["expected"] {
  if (issue.code === "invalid_type" && ["number", "int"].includes(issue.expected)) {
    return { words: TYPE_NAMES[issue.expected] ?? issue.expected };
  }
  if (issue.code !== "too_big" && issue.code !== "too_small") return undefined;
  const words = describeRelation(issue.code, issue.inclusive);
  const limit = Number(issue.code === "too_big" ? issue.maximum : issue.minimum);
  return ["string", "array"].includes(issue.origin)
    ? { words: `${words} ${describeBound(issue.origin, limit)} long` }
    : { words, limit };
}

/** A message that the schema gives itself is already written for its field, and is not restated. */
function toFieldError(issue: z.core.$ZodIssue): FieldError {
  const { path, message } = issue;
  const isGeneric = message === explain(issue as z.core.$ZodRawIssue);
  return {
    path: formatPath(path),
    message,
    expected: isGeneric ? describeExpected(issue) : undefined,
  };
}

export function parseWithWarnings<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): { value: z.output<Schema>; warnings: string[] } {
  warnings = new Set();
  forgetUnknownFields();
  const parsed = schema.safeParse(input, { error: explain, reportInput: true });
  if (parsed.success) return { value: parsed.data, warnings: [...warnings] };
  throw invalidFields(parsed.error.issues.slice(0, MOST_ERRORS).map(toFieldError));
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  return parseWithWarnings(schema, input).value;
}
