import { z } from "zod";
import { parseEmbedded } from "../json/parse";
import { isJsonNumber, type Json, numberText } from "../json/value";
import { addInputWarning, describeValue } from "./parse";

// Schemas for single values, as people and models really write them.

const NUMERAL = /^\s*-?\d+(\.\d+)?\s*$/;

/** Any JSON value, passed through untouched. */
export const anyJson = z.unknown() as z.ZodType<Json, Json>;

export function nonBlankText(longest?: number): z.ZodString {
  const text = longest ? z.string().max(longest) : z.string();
  return text.regex(/\S/, "Expected some text, but it is blank.");
}

/** A name or label, for which `2024` and `true` mean their text. */
export function looseText(text: z.ZodString) {
  return z.preprocess((value) => {
    if (typeof value === "boolean") return String(value);
    return isJsonNumber(value) ? numberText(value) : value;
  }, text);
}

export function looseNumber(number: z.ZodNumber) {
  return z.preprocess((value) => {
    if (isJsonNumber(value)) return Number(numberText(value));
    return typeof value === "string" && NUMERAL.test(value) ? Number(value) : value;
  }, number);
}

export const looseBoolean = z.preprocess((value) => {
  const word = typeof value === "string" ? value.trim().toLowerCase() : "";
  return word === "true" || word === "false" ? word === "true" : value;
}, z.boolean());

export function oneOf<const Values extends readonly [string, ...string[]]>(
  values: Values,
  synonyms: Record<string, Values[number]> = {},
) {
  return z.preprocess((value) => {
    if (typeof value !== "string" || values.includes(value)) return value;
    const sent = value.trim().toLowerCase();
    const word = Object.hasOwn(synonyms, sent) ? synonyms[sent] : sent;
    if (!word || !values.includes(word)) return value;
    addInputWarning(`Read ${describeValue(value)} as "${word}".`);
    return word;
  }, z.enum(values));
}

interface ListOptions {
  most: number;
  /** Whether a lone string means a list of one. */
  orOne?: boolean;
}

export function listOf<Item extends z.ZodType>(name: string, item: Item, options: ListOptions) {
  const list = z.array(item).max(options.most);
  return z.preprocess((sent, context) => {
    let value = sent;
    if (typeof sent === "string" && options.orOne) return [sent];
    if (typeof sent === "string") {
      value = parseEmbedded(sent) ?? sent;
      if (value !== sent)
        addInputWarning(`${name} came as a JSON string and was decoded. Send a list.`);
    }
    // Refused here, before a million items are each checked.
    if (Array.isArray(value) && value.length > options.most) {
      context.addIssue({ code: "too_big", origin: "array", maximum: options.most, input: value });
    }
    return value;
  }, list);
}

const TIME_WITH_OFFSET = z.iso.datetime({
  offset: true,
  error: ({ input }) =>
    `Expected a time with an offset, such as 2027-01-31T09:00:00Z or 2027-01-31T10:00:00+01:00, but got ${describeValue(input)}.`,
});

function tidyTime(value: unknown): unknown {
  if (typeof value !== "string") return value;
  return (
    value
      .trim()
      .toUpperCase()
      .replace(/^(\d{4}-\d\d-\d\d) /, "$1T")
      // In a query string, an unescaped plus arrives as a space.
      .replace(/ (\d\d:\d\d)$/, "+$1")
      // As strftime's %z writes an offset.
      .replace(/([+-]\d\d)(\d\d)$/, "$1:$2")
  );
}

export const timestampField = z
  .preprocess(tidyTime, TIME_WITH_OFFSET)
  .transform((text) => new Date(text))
  .refine((date) => date.getTime() >= 0 && date.getUTCFullYear() <= 9999, {
    error: "Expected a time between the years 1970 and 9999.",
  });

export const jsonPointerField = z
  .string()
  .max(500)
  .regex(/^(\/|$)/, {
    error: ({ input }) =>
      `Expected a JSON Pointer such as /action/arguments/ssn, but got ${describeValue(input)}.`,
  });
