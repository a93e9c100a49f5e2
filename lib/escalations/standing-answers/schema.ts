import { z } from "zod";
import { agentNameField } from "../../access/fields";
import { anyJson, filled, instant, listOf, oneOf, pointer } from "../../input/fields";
import { exactObject } from "../../input/objects";
import { OPERATORS } from "../../policy/conditions";
import { answerSchema } from "../schema/answer";

export const MOST_WORDINGS = 200;
const LONGEST_WORDING = 2000;

const condition = exactObject(
  {
    path: pointer.describe("A JSON Pointer into the arguments."),
    op: oneOf(OPERATORS),
    value: anyJson.describe("A list for in, and a number for lt, lte, gt and gte."),
  },
  { keepNull: ["value"] },
).meta({ id: "Condition" });

const match = exactObject({
  question: listOf("question", filled(LONGEST_WORDING), { most: MOST_WORDINGS, orOne: true })
    .optional()
    .describe("One wording or several. {id} stands for one word with a digit in it."),
  tool: filled(500).trim().optional(),
  where: listOf("where", condition, { most: 50 }).optional().describe("All must hold."),
}).meta({ id: "Match" });

export const newRuleSchema = exactObject({
  agent: agentNameField.optional().describe("By default it applies to every agent."),
  match: match.optional(),
  answer: answerSchema.optional().describe("An answer body, but never an edit."),
  instruction: filled(4000).optional().describe("Only for guidance: it matches nothing."),
  expiresAt: instant.optional(),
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
    text: z.string().describe("What it does, in words."),
    owner: z.string(),
    status: z.enum(["active", "expired", "revoked"]),
    hits: z.int().describe("How many escalations it has answered, tests apart."),
    createdAt: z.iso.datetime(),
    expiresAt: z.iso.datetime().nullable(),
  })
  .meta({ id: "StandingAnswer" });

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
export type Guidance = z.output<typeof guidanceSchema>;
