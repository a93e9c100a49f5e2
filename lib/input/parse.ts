import type { z } from "zod";
import { invalidFields } from "../errors";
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
export function warn(message: string): void {
  if (warnings.size < MOST_WARNINGS) warnings.add(message);
}

export function describe(value: unknown): string {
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

/** The limit and what came, so that a model can fix its request. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  const came = describe(issue.input);
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "This field is required.";
      return `Expected ${TYPE_NAMES[issue.expected] ?? issue.expected}, but got ${came}.`;
    case "invalid_value":
      return `Expected one of ${issue.values.join(", ")}, but got ${came}.`;
    case "too_big":
      return `Expected at most ${describeBound(issue.origin, issue.maximum)}, but got ${came}.`;
    case "too_small":
      return `Expected at least ${describeBound(issue.origin, issue.minimum)}, but got ${came}.`;
    case "unrecognized_keys":
      return `Unknown field: ${issue.keys.slice(0, 5).map(describe).join(", ")}.`;
    default:
      return undefined;
  }
}

export function parseWithWarnings<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): { value: z.output<Schema>; warnings: string[] } {
  warnings = new Set();
  forgetUnknownFields();
  const parsed = schema.safeParse(input, { error: explain });
  if (parsed.success) return { value: parsed.data, warnings: [...warnings] };
  const issues = parsed.error.issues.slice(0, MOST_ERRORS);
  throw invalidFields(issues.map(({ path, message }) => ({ path: formatPath(path), message })));
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  return parseWithWarnings(schema, input).value;
}
