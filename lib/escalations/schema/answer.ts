import { z } from "zod";
import { anyJson, listOf, looseBoolean, looseNumber, oneOf } from "../../platform/input/fields";
import { exactObject } from "../../platform/input/objects";
import { FEEDBACK, VERDICTS } from "../vocabulary";
import { choiceFields, MOST_QUESTIONS } from "./questions";

const answerFields = {
  verdict: oneOf(VERDICTS).optional().describe("Questions and blockers need none."),
  answers: listOf("answers", exactObject(choiceFields), { most: MOST_QUESTIONS })
    .optional()
    .describe("One for each question, in order."),
  arguments: anyJson.optional().describe("With edit: the whole new value."),
  limit: looseNumber(z.number().min(0)).optional().describe("With resume. Needs a manager."),
  note: z.string().optional().describe("A blocker's reply, or a remark beside any verdict."),
  assumptionWrong: looseBoolean.optional().describe("With this, questions may be left unanswered."),
  feedback: listOf("feedback", oneOf(FEEDBACK), { most: 10, orOne: true }).optional(),
};

export const answerSchema = exactObject(answerFields).meta({ id: "AnswerRequest" });

export const versionField = looseNumber(z.int().min(1));

/** An answer to one escalation. */
export const answerOneSchema = exactObject({
  ...answerFields,
  version: versionField
    .optional()
    .describe(
      "The version that you read. If it has changed since, the answer is refused as stale.",
    ),
}).meta({ id: "AnswerOneRequest" });

export type AnswerInput = z.output<typeof answerSchema>;
