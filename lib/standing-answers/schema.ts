import { z } from "zod";
import { agentNameField } from "../access/fields";
import { answerSchema } from "../escalations/schema/answer";
import {
  anyJson,
  jsonPointerField,
  listOf,
  looseBoolean,
  looseNumber,
  nonBlankText,
  oneOf,
  timestampField,
} from "../platform/input/fields";
import { exactObject } from "../platform/input/objects";
import { EVERY_PATH } from "./call-paths";
import { OPERATORS } from "./conditions";
import { LONGEST_WORDING } from "./match";

export const MOST_WORDINGS = 200;
const MOST_CONDITIONS = 100;

const limit = looseNumber(z.number().min(0).max(1e15));

function wordings(name: string, wording: z.ZodString) {
  return listOf(name, wording, { most: MOST_WORDINGS, orOne: true }).optional();
}

const condition = exactObject(
  {
    path: jsonPointerField.describe("A JSON Pointer into the arguments, or /$context/NAME."),
    op: oneOf(OPERATORS),
    value: anyJson.describe("A list for in, and a number for lt, lte, gt and gte."),
    optional: looseBoolean
      .optional()
      .describe("It also holds where the call leaves this argument out."),
  },
  { keepNull: ["value"] },
).meta({ id: "Condition" });

const knownOption = exactObject(
  {
    label: nonBlankText(LONGEST_WORDING),
    description: z.string().max(LONGEST_WORDING).optional(),
    preview: z.string().optional(),
    value: anyJson.optional(),
  },
  { keepNull: ["value"], shorthand: "label" },
).meta({ id: "KnownOption", type: ["object", "string"] });

const freePath = z
  .string()
  .max(500)
  .regex(/^(\/|\*?$)/, `Expected a JSON Pointer such as /order, or "${EVERY_PATH}" for all.`);

const match = exactObject({
  question: wordings("question", nonBlankText(LONGEST_WORDING)).describe(
    "One wording or several. {id} stands for one word with a digit in it, and {amount} for money or a percentage.",
  ),
  title: wordings("title", z.string().max(LONGEST_WORDING)).describe(
    'Wordings of the title; "" for none. Without it, a question must have no title, and a call may have any.',
  ),
  header: wordings("header", z.string().max(LONGEST_WORDING)).describe(
    'Wordings of the header; "" for none, which is the default.',
  ),
  options: listOf("options", knownOption, { most: MOST_WORDINGS })
    .optional()
    .describe("Every option on offer must be one of these. Without it, they must be bare labels."),
  maxAmount: limit.optional().describe("The most that {amount} stands for."),
  tool: nonBlankText(500).trim().optional(),
  where: listOf("where", condition, { most: MOST_CONDITIONS })
    .optional()
    .describe("All must hold. In a rule that approves, an upper bound alone means from 0."),
  free: listOf("free", freePath, { most: MOST_CONDITIONS, orOne: true })
    .optional()
    .describe('Paths that may be anything; ["*"] for all. A rule that approves must have it.'),
}).meta({ id: "Match" });

const sumPerDay = exactObject({
  path: jsonPointerField.describe("The argument to add up."),
  value: limit,
}).meta({ id: "SumPerDay" });

export const newRuleSchema = exactObject({
  agent: agentNameField.optional().describe("By default it applies to every agent."),
  match: match.optional(),
  answer: answerSchema.optional().describe("An answer body, but never an edit."),
  instruction: nonBlankText(4000).optional().describe("Only for guidance: it matches nothing."),
  repeatable: looseBoolean
    .optional()
    .describe("Without it, one identical call is approved once a day."),
  perDay: looseNumber(z.int().min(1).max(1e9))
    .optional()
    .describe("Past this many in a UTC day, matches go to a person."),
  sumPerDay: sumPerDay.optional().describe("The same, for the total of one argument."),
  expiresAt: timestampField.optional(),
  restrictedTo: z
    .uuid()
    .optional()
    .describe("A team. Of members, only it and managers can read this."),
});

export const ruleSchema = z
  .object({
    id: z.uuid(),
    agent: z.string().nullable(),
    match: match.nullable(),
    answer: answerSchema.nullable(),
    instruction: z.string().nullable(),
    repeatable: z.boolean(),
    perDay: z.int().nullable(),
    sumPerDay: sumPerDay.nullable(),
    text: z.string().describe("What it does, in words."),
    owner: z.string(),
    status: z.enum(["active", "expired", "revoked"]),
    hits: z.int().describe("How many escalations it has answered, tests apart."),
    createdAt: z.iso.datetime(),
    expiresAt: z.iso.datetime().nullable(),
  })
  .meta({ id: "StandingAnswer" });

export const savedRuleSchema = ruleSchema
  .extend({
    warnings: z.array(z.string()).describe("Standing answers that it repeats or conflicts with."),
  })
  .meta({ id: "SavedStandingAnswer" });

export const guidanceSchema = z
  .object({
    items: z.array(
      z.object({
        type: z.enum(["standing_answer", "instruction", "capability"]),
        text: z.string(),
      }),
    ),
    text: z
      .string()
      .describe("All of them, ready for the agent's prompt. Empty if there are none."),
  })
  .meta({ id: "Guidance" });

export type NewRule = z.output<typeof newRuleSchema>;
export type PresentedRule = z.output<typeof ruleSchema>;
export type SavedRule = z.output<typeof savedRuleSchema>;
export type Guidance = z.output<typeof guidanceSchema>;
