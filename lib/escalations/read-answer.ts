import type { Kind, Verdict } from "../generated/prisma/enums";
import { invalid } from "../platform/errors";
import { plural } from "../platform/text";
import { blankToNull, isEmptyChoice, resolveChoice } from "./choices";
import type { AnswerInput } from "./schema/answer";
import type { Answer, StoredReply } from "./schema/escalation";
import type { Question } from "./schema/questions";
import type { StoredRequest } from "./schema/request";
import { VERDICTS_FOR } from "./vocabulary";

// Given with another verdict, each of these would be dropped, and its sender would not know.
const GOES_WITH = { answers: "answer", arguments: "edit", limit: "resume" } as const;

function verdictOf(kind: Kind, input: AnswerInput): Verdict {
  const allowed = VERDICTS_FOR[kind];
  const verdict = input.verdict ?? "answer";
  if (!allowed.includes(verdict)) {
    const came = input.verdict ? `"${verdict}"` : "nothing";
    throw invalid("verdict", `For this ${kind}, expected ${allowed.join(", ")}, but got ${came}.`);
  }
  for (const [field, needed] of Object.entries(GOES_WITH)) {
    const value = input[field as keyof typeof GOES_WITH];
    const isGiven = field === "answers" ? input.answers?.length : value !== undefined;
    if (isGiven && verdict !== needed) {
      throw invalid(field, `This goes with the verdict "${needed}", not "${verdict}".`);
    }
  }
  return verdict;
}

function answersTo(
  questions: Question[],
  { answers = [], assumptionWrong }: AnswerInput,
): Answer[] {
  // A question that rests on a wrong assumption may have no right answer.
  if (answers.length !== questions.length && !(assumptionWrong && answers.length === 0)) {
    const expected = plural(questions.length, "answer");
    throw invalid("answers", `Expected ${expected}, in order, but got ${answers.length}.`);
  }
  return questions.map((question, index) => {
    const path = `answers[${index}]`;
    const answer = resolveChoice(question, answers[index] ?? {}, path);
    if (isEmptyChoice(answer) && !assumptionWrong) {
      throw invalid(path, "Choose an option or write an answer.");
    }
    return answer;
  });
}

/** Checks an answer against what was asked, as the member sees it. */
export function readAnswer(
  kind: Kind,
  request: StoredRequest,
  input: AnswerInput,
): { verdict: Verdict; reply: StoredReply } {
  const verdict = verdictOf(kind, input);
  const { assumptionWrong = false, limit } = input;
  const note = blankToNull(input.note);
  const questions = verdict === "answer" ? request.questions : undefined;

  if (verdict === "return" && !note) throw invalid("note", "Say what the agent should add.");
  if (verdict === "answer" && !questions) {
    if (input.answers?.length) throw invalid("answers", "There are no questions. Reply in note.");
    if (!note && !assumptionWrong) throw invalid("note", "Write a reply.");
  }
  if (verdict === "edit" && input.arguments === undefined) {
    throw invalid("arguments", "An edit needs the whole new value of the arguments.");
  }
  const answers = questions ? answersTo(questions, input) : null;
  const reply = { answers, arguments: input.arguments ?? null, note, assumptionWrong, limit };
  return { verdict, reply };
}
