import { changesBetween, type ValueChange } from "../platform/json/changes";
import { parseStored } from "../platform/json/parse";
import { stringifyJson } from "../platform/json/stringify";
import { formatPath, type Json } from "../platform/json/value";
import { humanize, shorten } from "../platform/text";
import { isEmptyChoice } from "./choices";
import { suggestedVerdictOf } from "./overridden";
import type { FirstApproval, StoredReply } from "./schema/escalation";
import type { StoredRequest } from "./schema/request";
import type { EscalationRow } from "./store/row";

const LONGEST_VALUE = 80;
const LONGEST_IN_LIST = 300;

export type DecisionColumns = Pick<
  EscalationRow,
  "kind" | "verdict" | "reply" | "firstApproval" | "erased"
> & {
  request: string | null;
};

/** A decision in words. It is made from the stored text, so it is masked, and erased with that. */
export interface DecisionWords {
  suggested: string | null;
  /** What the verdict alone does not say: the answers, the changes to a call, or a new limit. */
  answer: string | null;
  /** Who approved before the person who decided, where two had to. */
  firstApprover: string | null;
}

export interface DescribedDecision extends DecisionWords {
  note: string | null;
  /** As JSON: what an approval allows, after any edit. */
  approvedArguments: string | null;
}

const joinGiven = (parts: (string | false | null | undefined)[], separator: string): string =>
  parts.filter(Boolean).join(separator);

/** With several questions, each answer has the number of its question. */
function describeChoices(
  choices: { selected?: string[]; text?: string | null }[],
  questionCount: number,
): string {
  const described = choices.map((choice, index) => {
    const words = joinGiven([choice.selected?.join(", "), choice.text], " – ");
    return !isEmptyChoice(choice) && (questionCount > 1 ? `(${index + 1}) ${words}` : words);
  });
  return joinGiven(described, " ");
}

function describeValue(value: Json | undefined): string {
  return value === undefined ? "(none)" : shorten(stringifyJson(value), LONGEST_VALUE);
}

function describeChange({ path, before, after }: ValueChange): string {
  return joinGiven([formatPath(path), `${describeValue(before)} → ${describeValue(after)}`], " ");
}

function describeSuggestion(
  kind: EscalationRow["kind"],
  { suggestion, questions }: StoredRequest,
): string {
  const verdict = suggestedVerdictOf(kind, suggestion);
  const guess =
    describeChoices(suggestion?.answers ?? [], questions?.length ?? 0) ||
    (verdict && humanize(verdict));
  return joinGiven([guess, suggestion?.assumption && `Assumes: ${suggestion.assumption}`], ". ");
}

function describeReply(
  verdict: EscalationRow["verdict"],
  request: StoredRequest,
  reply: StoredReply,
): string {
  const changes =
    verdict === "edit" ? changesBetween(request.action?.arguments, reply.arguments) : [];
  const parts = [
    describeChoices(reply.answers ?? [], request.questions?.length ?? 0),
    changes.map(describeChange).join(", "),
    // A blocker without questions is answered in the note.
    verdict === "answer" && !reply.answers && reply.note,
    reply.limit !== undefined && `New limit ${reply.limit}`,
    reply.assumptionWrong && "The assumption is wrong",
  ];
  return joinGiven(parts, ". ");
}

/** Null where nothing was decided, or where the text was erased and only the verdict is known. */
export function describeDecision(row: DecisionColumns): DescribedDecision | null {
  const { kind, verdict, firstApproval } = row;
  if (!verdict || !row.request || !row.reply || row.erased === "everything") return null;
  const request = parseStored<StoredRequest>(row.request);
  const reply = parseStored<StoredReply>(row.reply);
  const approved =
    verdict === "edit"
      ? reply.arguments
      : verdict === "approve"
        ? request.action?.arguments
        : undefined;
  return {
    suggested: describeSuggestion(kind, request) || null,
    answer: describeReply(verdict, request, reply) || null,
    firstApprover:
      firstApproval && approved !== undefined ? parseStored<FirstApproval>(firstApproval).by : null,
    note: reply.note,
    approvedArguments: approved === undefined ? null : stringifyJson(approved),
  };
}

/** As much as a line of a list can show. */
export function summarizeDecision(row: DecisionColumns): DecisionWords | null {
  const decision = describeDecision(row);
  return (
    decision && {
      suggested: decision.suggested && shorten(decision.suggested, LONGEST_IN_LIST),
      answer: decision.answer && shorten(decision.answer, LONGEST_IN_LIST),
      firstApprover: decision.firstApprover,
    }
  );
}

/** What every export of decisions has a column for. */
export const DECISION_COLUMNS = [
  "suggested",
  "answer",
  "approvedArguments",
  "note",
  "firstApprover",
] as const satisfies (keyof DescribedDecision)[];
