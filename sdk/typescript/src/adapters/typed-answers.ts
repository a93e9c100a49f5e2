import type { Answer, Question } from "../api-types.js";
import { parseJson, stringifyJson } from "../json.js";

/** As much of JSON Schema as is read here. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  description?: string;
}

export interface Choice {
  label: string;
  description?: string;
  preview?: string;
  value: unknown;
}

/** What a graph takes for one question: one of the choices, or own words of one of the types. */
export interface Accepted {
  choices: Choice[];
  types: string[];
}

/** Stands for an answer that the graph could not take for what the person meant. */
export const UNUSABLE = Symbol("unusable");

export interface Form {
  questions: Question[];
  read(answers: Answer[]): unknown;
}

const MOST_OPTIONS = 25;
const MOST_QUESTIONS = 10;
const LEAVE_OUT: Choice = { label: "Leave it out", value: undefined };
/** "No, not today", but not "No problem". */
const PLAIN_NO = /^no\s*([,.!;:]|$)/i;

export function choiceFor(value: unknown): Choice {
  if (typeof value === "boolean") return { label: value ? "Yes" : "No", value };
  return { label: typeof value === "string" && value.trim() ? value : stringifyJson(value), value };
}

function listAlternatives(schema: Schema, root: Schema): Schema[] {
  const defined = schema.$ref && root.$defs?.[schema.$ref.replace("#/$defs/", "")];
  if (defined) return listAlternatives(defined, root);
  const listed = schema.anyOf ?? schema.oneOf;
  if (listed) return listed.flatMap((one) => listAlternatives(one, root));
  return Array.isArray(schema.type) && !schema.enum
    ? schema.type.map((type) => ({ type }))
    : [schema];
}

function listValues(schema: Schema): unknown[] | undefined {
  if ("const" in schema) return [schema.const];
  return schema.enum ?? (schema.type === "boolean" ? [true, false] : undefined);
}

/** A schema that says nothing of the type gets a yes or a no, which no graph can mistake. */
export function readAccepted(schema: Schema, root = schema): Accepted {
  const alternatives = listAlternatives(schema, root);
  const choices = alternatives.flatMap((one) => listValues(one) ?? []).map(choiceFor);
  const types = alternatives.flatMap((one) =>
    listValues(one) || one.type === "null" ? [] : (one.type ?? []),
  );
  return choices.length + types.length > 0 ? { choices, types } : readAccepted({ type: "boolean" });
}

function parseTyped(text: string, types: string[]): unknown {
  try {
    const value = parseJson(text);
    const isWhole = Number.isInteger(value) && types.includes("integer");
    const type = Array.isArray(value)
      ? "array"
      : value?.constructor === Object
        ? "object"
        : typeof value === "number"
          ? "number"
          : "";
    if (isWhole || types.includes(type)) return value;
  } catch {
    // It is words.
  }
  return types.includes("string") ? text : UNUSABLE;
}

function readAnswer({ choices, types }: Accepted, answer?: Answer): unknown {
  const text = answer?.text?.trim() ?? "";
  const named = answer?.selected[0] ?? text;
  const chosen =
    choices.find(({ label }) => label === named) ??
    choices.find(({ label }) => label.toLowerCase() === named.toLowerCase());
  if (answer?.selected.length) {
    // Words beside an option may be a condition, which the graph would never hear.
    return chosen && (!text || chosen.value === false) ? chosen.value : UNUSABLE;
  }
  if (chosen) return chosen.value;
  if (PLAIN_NO.test(text) && choices.some(({ value }) => value === false)) return false;
  return text ? parseTyped(text, types) : UNUSABLE;
}

function writeQuestion(text: string, { choices, types }: Accepted, schema: Schema): Question {
  const isTooLong = choices.length > MOST_OPTIONS;
  const isStructured = types.includes("object") || types.includes("array");
  const lines = [
    text,
    isTooLong && `Write one of: ${choices.map(({ label }) => label).join(", ")}`,
    (types.includes("number") || types.includes("integer")) && "Write a number.",
    isStructured && `Write JSON that fits this schema: ${stringifyJson(schema)}`,
  ];
  const question = lines.filter(Boolean).join("\n");
  if (isTooLong || choices.length === 0) return { question };
  // The reviewer needs to see a value only where the label does not stand for it.
  const options = choices.map(({ value, ...shown }) =>
    value === undefined || choiceFor(value).label === shown.label ? shown : { ...shown, value },
  );
  return { question, options };
}

export function singleForm(text: string, accepted: Accepted, schema: Schema = {}): Form {
  return {
    questions: [writeQuestion(text, accepted, schema)],
    read: ([answer]) => readAnswer(accepted, answer),
  };
}

/** One question, or for an object one for each property. */
export function formFor(text: string, schema: Schema): Form {
  const [only, another] = listAlternatives(schema, schema);
  const properties = Object.entries(only?.properties ?? {});
  if (another || properties.length === 0 || properties.length > MOST_QUESTIONS)
    return singleForm(text, readAccepted(schema), schema);
  const fields = properties.map(([name, own]) => {
    const accepted = readAccepted(own, schema);
    if (!only?.required?.includes(name)) accepted.choices.push(LEAVE_OUT);
    else if (listAlternatives(own, schema).some(({ type }) => type === "null"))
      accepted.choices.push({ ...LEAVE_OUT, value: null });
    const label = own.description ? `${name}: ${own.description}` : name;
    return { name, ...singleForm(`${text} (${label})`, accepted, { ...own, $defs: schema.$defs }) };
  });
  return {
    questions: fields.flatMap(({ questions }) => questions),
    read(answers) {
      const entries = fields.map(({ name, read }, index) => [name, read(answers.slice(index))]);
      if (entries.some(([, value]) => value === UNUSABLE)) return UNUSABLE;
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    },
  };
}
