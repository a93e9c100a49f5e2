import { plural } from "../platform/text";
import { describePath, EVERY_PATH } from "./call-paths";
import { describeCondition, withLowerBounds } from "./conditions";
import type { RuleDefinition } from "./definition";
import type { CallMatch, Match, QuestionMatch } from "./match";

function describeWordings(wordings: string[]): string {
  return wordings.map((wording) => (wording ? `"${wording}"` : "none")).join(" or ");
}

function describeQuestion({ question, header, options }: QuestionMatch): string[] {
  const labels = [...new Set(options?.map(({ label }) => `"${label}"`))];
  return [
    describeWordings(question),
    header ? `with the header ${describeWordings(header)}` : "",
    labels.length > 0 ? `among the options ${labels.join(", ")}` : "",
  ];
}

function describeCall({ tool, where, free }: CallMatch, approves: boolean): string[] {
  const conditions = (approves ? withLowerBounds(where) : where).map(describeCondition);
  const subject = conditions.length > 0 ? `${tool} where ${conditions.join(" and ")}` : tool;
  const other = conditions.length > 0 ? "other " : "";
  if (!approves || !free || free.includes(EVERY_PATH)) {
    return other && !approves
      ? [subject]
      : [`${subject}${other && ","} with any ${other}arguments`];
  }
  if (free.length === 0) return [`${subject}${other && ","} with no ${other}arguments`];
  return [
    subject,
    `with ${free.map((path) => `any ${describePath(path)}`).join(", ")} and no other arguments`,
  ];
}

export function describeMatch(match: Match, verdict?: string): string {
  const { title, maxAmount } = match;
  const isUntitled = title?.every((wording) => !wording);
  return [
    ...("tool" in match ? describeCall(match, verdict === "approve") : describeQuestion(match)),
    title && (isUntitled ? "if it has no title" : `under the title ${describeWordings(title)}`),
    maxAmount !== undefined && `for amounts up to ${maxAmount}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Empty where it has no limit. */
export function describeLimits({ answer, repeatable, perDay, sumPerDay }: RuleDefinition): string {
  const totals = [
    perDay && plural(perDay, "decision"),
    sumPerDay && `a total ${describePath(sumPerDay.path)} of ${sumPerDay.value}`,
  ].filter(Boolean);
  return [
    totals.length > 0 && `Daily limit: ${totals.join(" and ")}.`,
    answer?.verdict === "approve" &&
      !repeatable &&
      "An identical call is approved only once a day.",
  ]
    .filter(Boolean)
    .join(" ");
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
export function describeRule(definition: RuleDefinition): string {
  const { match, answer, instruction } = definition;
  if (!match || !answer) return instruction ?? "";
  const verb = CALL_VERBS[answer.verdict ?? ""] ?? "Answer";
  const words = describeAnswer(answer);
  const action = `${verb} ${describeMatch(match, answer.verdict)}${words && `: ${words}`}`;
  return [action, describeLimits(definition), instruction].filter(Boolean).join("\n");
}
