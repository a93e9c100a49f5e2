import { isEmptyChoice } from "../escalations/choices";
import type { AnswerInput } from "../escalations/schema/answer";
import { hiddenMarkersIn } from "../evidence/markers";
import { findSecrets } from "../evidence/secrets";
import { invalid } from "../platform/errors";
import { describeValue } from "../platform/input/parse";
import { stringifyJson } from "../platform/json/stringify";
import { isJsonNumber } from "../platform/json/value";
import { type Condition, OPERATOR_WORDS, withLowerBounds } from "./conditions";
import { describeRule } from "./describe";
import type { CallMatch, Match } from "./match";
import { canAllHold } from "./overlap";
import type { NewRule } from "./schema";
import { ANY_AMOUNT, findIdsForAmounts } from "./wording";

/** What the `definition` column holds: a match with its answer, an instruction, or both. */
export interface RuleDefinition {
  match?: Match;
  answer?: AnswerInput;
  instruction?: string;
  repeatable?: boolean;
  perDay?: number;
  sumPerDay?: { path: string; value: number };
  /** Set where its wording comes from a restricted escalation. */
  restrictedTo?: string;
}

function checkCondition({ op, value }: Condition, index: number): void {
  const path = `match.where[${index}].value`;
  if (op === "in" && !Array.isArray(value)) throw invalid(path, "Expected a list, since op is in.");
  if (op !== "in" && op !== "eq" && !isJsonNumber(value)) {
    throw invalid(path, `The comparison "${OPERATOR_WORDS[op]}" needs a number, such as 50.`);
  }
}

function checkCallBounds({ where, free }: CallMatch, approves: boolean): void {
  if (approves && !free) {
    throw invalid(
      "match.free",
      'A rule that approves must list the arguments that may be anything, such as ["/order"]. Give [] for none, or ["*"] for all.',
    );
  }
  const conditions = approves ? withLowerBounds(where) : where;
  for (const [index, { path }] of where.entries()) {
    if (canAllHold(conditions.filter((one) => one.path === path))) continue;
    const hint = approves ? " An upper bound alone means from 0." : "";
    throw invalid(`match.where[${index}]`, `No value meets the conditions on this path.${hint}`);
  }
}

/** Every text of the match in which a placeholder may stand. */
export function listWordings(match: Match): string[] {
  const { title = [] } = match;
  if ("tool" in match) return title;
  const options = (match.options ?? []).flatMap(({ label, description = "" }) => [
    label,
    description,
  ]);
  return [...match.question, ...title, ...(match.header ?? []), ...options];
}

function checkPlaceholders(match: Match): void {
  const wordings = listWordings(match);
  const misused = wordings.find((wording) => findIdsForAmounts(wording).length > 0);
  if (misused) {
    throw invalid(
      "match",
      `In ${describeValue(misused)}, {id} stands for money or a percentage. Use {amount}, with maxAmount.`,
    );
  }
  const hasAmount = wordings.some((wording) => wording.toLowerCase().includes(ANY_AMOUNT));
  if (hasAmount && match.maxAmount === undefined) {
    throw invalid("match.maxAmount", "A wording has {amount} in it. Give the most that it may be.");
  }
}

function readMatch(given: NonNullable<NewRule["match"]>): Match {
  const { question, header, options, tool, where, free, ...titled } = given;
  if (titled.title?.length === 0) throw invalid("match.title", 'Give a wording, or "" for none.');
  if (tool !== undefined && !question && !header && !options) {
    where?.forEach(checkCondition);
    return { tool, where: where ?? [], free, ...titled };
  }
  if (question?.length && tool === undefined && !where && !free) {
    return { question, header, options, ...titled };
  }
  throw invalid("match", "Give either a question, or a tool with its conditions.");
}

function checkLimits({ answer, perDay, sumPerDay }: RuleDefinition): void {
  const verdict = answer && (answer.verdict ?? "answer");
  if (sumPerDay && verdict !== "approve") {
    throw invalid("sumPerDay", "This is for a rule that approves.");
  }
  if (perDay && verdict !== "approve" && verdict !== "answer") {
    throw invalid("perDay", "This is for a rule that approves or answers.");
  }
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

export function readDefinition(rule: NewRule): RuleDefinition {
  const { instruction, repeatable, perDay, sumPerDay, restrictedTo } = rule;
  const answer = rule.answer && forAnyWording(rule.answer);
  const match = rule.match && readMatch(rule.match);
  if (match && answer) checkAnswer(match, answer);
  else if (match || answer || !instruction) {
    throw invalid(match ? "answer" : "match", "Give a match with its answer, or an instruction.");
  }
  if (instruction?.trim().endsWith(":")) {
    throw invalid("instruction", "The instruction ends with a colon. Finish the sentence.");
  }
  if (match) checkPlaceholders(match);
  if (match && "tool" in match) checkCallBounds(match, answer?.verdict === "approve");
  const definition = { match, answer, instruction, repeatable, perDay, sumPerDay, restrictedTo };
  checkLimits(definition);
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
