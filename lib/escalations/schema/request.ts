import { z } from "zod";
import { hasWildcard } from "../../evidence/hidden-paths";
import type { Gap, Kind, Urgency } from "../../generated/prisma/enums";
import {
  anyJson,
  jsonPointerField,
  listOf,
  looseBoolean,
  looseNumber,
  looseText,
  nonBlankText,
  oneOf,
  timestampField,
} from "../../platform/input/fields";
import { exactObject, namedValues, openObject } from "../../platform/input/objects";
import { isJsonObject, type Json, type JsonObject } from "../../platform/json/value";
import { GAPS, KINDS, URGENCIES, VERDICTS } from "../vocabulary";
import {
  choiceFields,
  LONGEST_LABEL,
  MOST_QUESTIONS,
  questionFields,
  questionsField,
} from "./questions";

const MOST_ATTEMPTS = 500;
// Each is followed through every value of a request, where a plain path visits one.
const MOST_WILDCARD_PATHS = 20;
const LONGEST_CONTEXT = 8192;
const TEN_YEARS = 10 * 365 * 24 * 3600;

const name = looseText(nonBlankText(LONGEST_LABEL));
export const identifier = looseText(nonBlankText(LONGEST_LABEL).trim());

export const ARGUMENTS_SYNONYMS = ["args", "input", "parameters", "params", "kwargs", "tool_input"];

function isScalar(value: Json): boolean {
  return !Array.isArray(value) && !isJsonObject(value);
}

export const actionField = openObject(
  "action",
  {
    tool: nonBlankText(LONGEST_LABEL).trim(),
    arguments: anyJson
      .optional()
      .transform((values): Json => values ?? {})
      .describe("Exactly as the tool will get them; {} by default."),
    context: namedValues(looseText(z.string().max(LONGEST_CONTEXT)), 100)
      .optional()
      .describe("Where and as whom the call runs, such as cwd. It is part of the ask."),
    schema: anyJson.optional().describe("A JSON Schema that edits must satisfy."),
    editable: looseBoolean.optional().describe("False if the caller cannot run edited arguments."),
  },
  {
    synonyms: { tool: ["name", "toolName"], arguments: ARGUMENTS_SYNONYMS },
    readIf: { context: (value) => isJsonObject(value) && Object.values(value).every(isScalar) },
  },
).meta({ id: "Action" });

const alert = openObject("alert", {
  type: identifier,
  subject: identifier,
  details: anyJson.optional(),
}).meta({ id: "Alert" });

const trigger = openObject(
  "trigger",
  { source: name.optional(), content: anyJson.describe("Any JSON value, as it arrived.") },
  { keepNull: ["content"], shorthand: "content" },
).meta({ id: "Trigger" });

const attempt = openObject(
  "an attempt",
  {
    tool: name,
    arguments: anyJson.optional(),
    result: anyJson.optional(),
    error: anyJson.optional(),
    count: looseNumber(z.int().min(1)).optional().describe("How many times in a row it was tried."),
  },
  { keepNull: ["arguments", "result", "error"] },
).meta({ id: "Attempt" });

const suggestion = openObject("suggestion", {
  answers: listOf("suggestion.answers", openObject("a suggested answer", choiceFields), {
    most: MOST_QUESTIONS,
  })
    .optional()
    .describe("One for each question, in order; {} for a question without a guess."),
  verdict: oneOf(VERDICTS).optional(),
  evidence: anyJson.optional().describe("What supports the guess."),
  assumption: z.string().optional().describe("What must be true for the guess to be right."),
  confidence: looseNumber(z.number().min(0).max(1)).optional(),
}).meta({ id: "Suggestion" });

const run = openObject(
  "run",
  {
    id: identifier,
    step: name.optional(),
    state: anyJson.optional().describe("Returned to the agent intact, and shown to no one."),
  },
  { keepNull: ["state"] },
).meta({ id: "Run" });

const link = openObject(
  "a link",
  { title: name.optional(), url: nonBlankText(8192).trim().describe("http or https.") },
  { shorthand: "url" },
).meta({ id: "Link" });

/** The fields that come back in the escalation as they were sent. */
export const echoedFields = {
  key: identifier.optional().describe("A stable name for this work, such as order-812/refund."),
  questions: questionsField.optional().describe("One to four."),
  action: actionField.optional(),
  alert: alert.optional(),
  goal: z.string().optional().describe("The task, as the agent was given it."),
  summary: z.string().optional().describe("The agent's own account, in Markdown."),
  trigger: trigger.optional(),
  attempts: listOf("attempts", attempt, { most: MOST_ATTEMPTS }).optional(),
  suggestion: suggestion.optional(),
  preconditions: listOf("preconditions", nonBlankText(), { most: 100, orOne: true })
    .optional()
    .describe("Sentences that must still be true when the run resumes."),
  run: run.optional(),
  labels: namedValues(looseText(z.string().max(LONGEST_LABEL)), 100).optional(),
  links: listOf("links", link, { most: 100 }).optional(),
  sensitive: listOf("sensitive", jsonPointerField, { most: 1000, orOne: true })
    .refine((paths) => paths.filter(hasWildcard).length <= MOST_WILDCARD_PATHS, {
      error: `Expected at most ${MOST_WILDCARD_PATHS} paths with a * in them.`,
    })
    .optional()
    .describe("JSON Pointers into this request, whose values are hidden from people."),
  validFor: looseNumber(z.number().positive().max(TEN_YEARS))
    .optional()
    .describe("For how many seconds after the decision an approval can be redeemed."),
};

const derivedKey = exactObject({
  prefix: nonBlankText(LONGEST_LABEL - 40)
    .trim()
    .describe("Such as the run's id and the tool."),
  number: looseNumber(z.int().min(1).max(1e9)).describe("2 for the second request just like it."),
}).meta({ id: "DerivedKey" });

export const raiseFields = {
  kind: oneOf(KINDS).optional().describe("Inferred from action, alert, questions or title."),
  title: z.string().max(LONGEST_LABEL).optional().describe("Derived when absent."),
  urgency: oneOf(URGENCIES, { medium: "normal", urgent: "high", critical: "high" })
    .optional()
    .describe("Normal by default. Keep high for emergencies."),
  gap: oneOf(GAPS).optional().describe("Why the run stopped."),
  ...echoedFields,
  derivedKey: derivedKey
    .optional()
    .describe("In place of key: the server makes one from this, the ask and the evidence."),
  question: questionFields.question.optional().describe("Short for one entry in questions."),
  options: questionFields.options.describe("The options of question."),
  multiSelect: questionFields.multiSelect.describe("Whether question takes several options."),
  expiresAt: timestampField.optional().describe("When to stop waiting. By default, never."),
  supersedes: z.string().trim().optional().describe("The id of the escalation this one replaces."),
};

export const RAISE_TOLERANCE = {
  synonyms: { options: ["choices"], urgency: ["priority"] },
  readIf: {
    question: (value: Json) => typeof value === "string",
    options: (value: Json) => !isJsonObject(value),
    priority: (value: Json) => raiseFields.urgency.safeParse(value).success,
  },
};

export const raiseSchema = openObject("the request", raiseFields, RAISE_TOLERANCE).meta({
  id: "RaiseRequest",
});

export type RaiseInput = z.output<typeof raiseSchema> & { unknownFields?: JsonObject };
export type Action = z.output<typeof actionField>;
export type DerivedKey = z.output<typeof derivedKey>;
export type Attempt = z.output<typeof attempt>;
export type Suggestion = z.output<typeof suggestion>;
export type Trigger = z.output<typeof trigger>;

/** What the `request` column holds. */
export type StoredRequest = Omit<
  z.output<z.ZodObject<typeof echoedFields>>,
  "trigger" | "attempts"
> & {
  title?: string;
  unknownFields?: JsonObject;
  warnings: string[];
};

/** A raise once it has been checked and its kind and urgency are known. */
export interface RaiseRequest extends RaiseInput {
  kind: Kind;
  urgency: Urgency;
  gap?: Gap;
  warnings: string[];
  /** What the gate counts it as. */
  cost?: number;
}
