import { invalid } from "../../errors";
import { hiddenMarkersIn } from "../../evidence/markers";
import { findSecrets } from "../../evidence/secrets";
import { stringifyJson } from "../../json/stringify";
import { isJsonNumber } from "../../json/value";
import { type Condition, describeCondition } from "../../policy/conditions";
import type { Match } from "../../policy/match";
import { isEmptyChoice } from "../choices";
import type { AnswerInput } from "../schema/answer";
import type { NewRule } from "./schema";

/** What the `definition` column holds: a match with its answer, an instruction, or both. */
export interface Definition {
  match?: Match;
  answer?: AnswerInput;
  instruction?: string;
  /** Set where its wording comes from a restricted escalation. */
  restrictedTo?: string;
}

function checkCondition({ op, value }: Condition, index: number): void {
  const path = `match.where[${index}].value`;
  if (op === "in" && !Array.isArray(value)) throw invalid(path, "Expected a list, since op is in.");
  if (op !== "in" && op !== "eq" && !isJsonNumber(value)) {
    throw invalid(path, `Expected a number, since op is ${op}.`);
  }
}

function matchOf({ question, tool, where }: NonNullable<NewRule["match"]>): Match {
  if (tool !== undefined && !question) {
    where?.forEach(checkCondition);
    return { tool, where: where ?? [] };
  }
  if (question?.length && tool === undefined && !where) return { question };
  throw invalid("match", "Give either a question, or a tool with its conditions.");
}

function checkAnswer(match: Match, answer: AnswerInput): void {
  const { verdict, answers = [], note } = answer;
  const allowed = "tool" in match ? ["approve", "reject", "return"] : ["answer", "return"];
  if (!allowed.includes(verdict ?? "answer")) {
    throw invalid("answer.verdict", `For this match, expected ${allowed.join(", ")}.`);
  }
  for (const field of ["arguments", "limit", "assumptionWrong", "feedback"] as const) {
    if (answer[field]) throw invalid(`answer.${field}`, "A standing answer cannot give this.");
  }
  const takesChoice = (verdict ?? "answer") === "answer";
  if (answers.length > (takesChoice ? 1 : 0) || answers.some(isEmptyChoice)) {
    throw invalid("answer.answers", "A standing answer gives one answer, to one question.");
  }
  if ((takesChoice || verdict === "return") && answers.length === 0 && !note?.trim()) {
    throw invalid("answer", "Give an answer, or a note for a blocker or a return.");
  }
}

/** An answer copied from a decision names its question, which would tie it to that one wording. */
function forAnyWording(answer: AnswerInput): AnswerInput {
  return { ...answer, answers: answer.answers?.map(({ question, ...choice }) => choice) };
}

export function readDefinition(rule: NewRule): Definition {
  const { instruction, restrictedTo } = rule;
  const answer = rule.answer && forAnyWording(rule.answer);
  const match = rule.match && matchOf(rule.match);
  if (match && answer) checkAnswer(match, answer);
  else if (match || answer || !instruction) {
    throw invalid(match ? "answer" : "match", "Give a match with its answer, or an instruction.");
  }
  const definition = { match, answer, instruction, restrictedTo };
  if (hiddenMarkersIn(stringifyJson(match)).length > 0) {
    throw invalid(
      "match",
      "A hidden value's marker never matches. Use the real value, or drop that part.",
    );
  }
  const [secret] = findSecrets(`${describeRule(definition)}\n${stringifyJson(definition)}`);
  if (secret) {
    throw invalid("", `This seems to hold a ${secret.what}. Every member and agent could read it.`);
  }
  return definition;
}

export function describeMatch(match: Match): string {
  if ("question" in match) return match.question.map((wording) => `"${wording}"`).join(" or ");
  const conditions = match.where.map(describeCondition).join(" and ");
  return `${match.tool}${conditions ? ` where ${conditions}` : " with any arguments"}`;
}

interface Said {
  answers?: { selected?: string[]; text?: string | null }[] | null;
  note?: string | null;
}

/** The options, words and note of an answer, on one line. */
export function describeAnswer({ answers, note }: Said): string {
  const choices = (answers ?? []).flatMap(({ selected, text }) => [selected?.join("; "), text]);
  return [...choices, note].filter((part) => part?.trim()).join(" – ");
}

const CALL_VERBS: Record<string, string> = {
  approve: "Approve",
  reject: "Reject",
  return: "Return",
};

/** For people. */
export function describeRule({ match, answer, instruction }: Definition): string {
  if (!match || !answer) return instruction ?? "";
  const verb = CALL_VERBS[answer.verdict ?? ""] ?? "Answer";
  const words = describeAnswer(answer);
  return [`${verb} ${describeMatch(match)}${words && `: ${words}`}`, instruction]
    .filter(Boolean)
    .join("\n");
}
