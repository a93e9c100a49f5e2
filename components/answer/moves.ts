import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Action } from "@/lib/escalations/schema/request";
import type { Budget } from "@/lib/gate/resume-preview";
import { changesBetween } from "@/lib/platform/json/changes";
import { prettyJson } from "@/lib/platform/json/stringify";
import { plural } from "@/lib/platform/text";
import { findUnanswered, joinTypedWords } from "./draft";
import { type Edit, editedValue, fitsInFields, orReason, startEdit } from "./edit";
import type { AnswerState } from "./use-answer";
import { questionId } from "./use-question-keys";

/** One button of the answer bar. */
export interface AnswerButton {
  label: string;
  variant?: "primary" | "danger";
  /** Whether Ctrl-Enter makes this move unasked. It never picks between verdicts. */
  onShortcut?: boolean;
  /** The key that picks it. */
  digit?: number;
  /** It sends nothing, so its digit makes it at once. */
  opens?: boolean;
  run: () => void;
}

function editMoves(
  action: Action,
  edit: Edit,
  { update, refuse, send }: AnswerState,
): AnswerButton[] {
  function review(): void {
    const edited = orReason(() => editedValue(edit));
    if ("reason" in edited) refuse(edited.reason);
    else if (changesBetween(action.arguments, edited.value).length === 0)
      refuse("You have not changed anything yet.");
    else update(() => ({ edit: { json: prettyJson(edited.value), fields: {}, step: "review" } }));
  }
  if (edit.step !== "review") {
    return [
      { label: "Cancel edit", opens: true, run: () => update(() => ({ edit: undefined })) },
      { label: "Review changes", opens: true, variant: "primary", onShortcut: true, run: review },
    ];
  }
  const step = (): Edit["step"] => (fitsInFields(editedValue(edit)) ? "fields" : "json");
  return [
    {
      label: "Keep editing",
      opens: true,
      run: () => update(() => ({ edit: { ...edit, step: step() } })),
    },
    {
      label: "Approve with changes",
      variant: "primary",
      onShortcut: true,
      run: () => send("edit"),
    },
  ];
}

/** What else decides which moves someone has. */
export interface AnswerRights {
  /** The budget behind an alert, for someone who may raise it. */
  raisable?: Budget;
  isFirstApprover?: boolean;
}

/** After a first approver's edit, approving means approving that edit. */
function approveMove({ twoPerson }: Escalation, { draft, send }: AnswerState): AnswerButton {
  const edited = twoPerson?.first?.arguments ?? null;
  const label = edited === null ? "Approve" : "Approve their changes";
  return {
    ...(draft.assumptionWrong ? { label: `${label} even so` } : { label, variant: "primary" }),
    digit: 1,
    run: () => (edited === null ? send("approve") : send("edit", { edit: startEdit(edited) })),
  };
}

/** The call that an edit starts from, and is compared with. */
export function withFirstEdit(action: Action, { twoPerson }: Escalation): Action {
  return { ...action, arguments: twoPerson?.first?.arguments ?? action.arguments };
}

function approvalMoves(
  action: Action,
  escalation: Escalation,
  answer: AnswerState,
  { isFirstApprover }: AnswerRights,
): AnswerButton[] {
  const { draft, update, send } = answer;
  const current = withFirstEdit(action, escalation);
  if (draft.edit) return editMoves(current, draft.edit, answer);
  const { suggestion, twoPerson } = escalation;
  const restsOnAssumption =
    suggestion?.assumption && suggestion.verdict !== "reject" && !draft.assumptionWrong;
  const moves: (AnswerButton | false | "" | undefined)[] = [
    !(twoPerson && isFirstApprover) && approveMove(escalation, answer),
    {
      label: "Reject",
      variant: draft.assumptionWrong ? "primary" : "danger",
      digit: 2,
      run: () => send("reject"),
    },
    action.editable !== false && {
      label: "Edit",
      digit: 3,
      opens: true,
      run: () => update(() => ({ edit: startEdit(current.arguments) })),
    },
    { ...returnMove(answer), digit: 4 },
    restsOnAssumption && {
      label: "Reject: wrong assumption",
      variant: "danger",
      digit: 5,
      run: () => send("reject", { assumptionWrong: true }),
    },
  ];
  return moves.filter((move) => !!move);
}

function returnMove({ draft, send, refuse }: AnswerState): AnswerButton {
  return {
    label: "Return",
    run: () =>
      joinTypedWords(draft)
        ? send("return")
        : refuse("Say in the note what the agent should add. It can then ask again."),
  };
}

function sendAnswer(escalation: Escalation, { draft, refuse, send }: AnswerState): void {
  const isBlank = !escalation.questions && !draft.note.trim() && !draft.assumptionWrong;
  if (isBlank) return void refuse("Write a reply.");
  const open = draft.assumptionWrong ? [] : findUnanswered(draft, escalation);
  if (open[0] === undefined) return void send("answer");
  document.getElementById(questionId(open[0]))?.scrollIntoView({ block: "nearest" });
  const isOnly = escalation.questions?.length === 1;
  refuse(
    isOnly
      ? "Choose an option or write an answer."
      : `${plural(open.length, "question")} still to answer.`,
  );
}

/** Twice the limit, or twice what the work needs where that is more. */
function suggestedLimit({ limit, needed }: Budget): string {
  return String(2 * (needed > 2 * limit ? needed : limit));
}

function alertMoves({ draft, update, send }: AnswerState, raisable?: Budget): AnswerButton[] {
  if (draft.limit !== undefined) {
    return [
      { label: "Cancel", opens: true, run: () => update(() => ({ limit: undefined })) },
      {
        label: "Raise the limit and resume",
        variant: "primary",
        onShortcut: true,
        run: () => send("resume"),
      },
    ];
  }
  const stop: AnswerButton = {
    label: "Stop",
    variant: "danger",
    digit: 2,
    run: () => send("stop"),
  };
  const resume: AnswerButton = { label: "Resume", digit: 1, run: () => send("resume") };
  if (!raisable) return [{ ...resume, variant: "primary" }, stop];
  const raise = (): void => update(() => ({ limit: suggestedLimit(raisable) }));
  return [
    resume,
    stop,
    { label: "Raise the limit…", variant: "primary", digit: 3, opens: true, run: raise },
  ];
}

export function movesFor(
  escalation: Escalation,
  answer: AnswerState,
  standing: AnswerRights = {},
): AnswerButton[] {
  const { kind, action } = escalation;
  if (kind === "alert") return alertMoves(answer, standing.raisable);
  if (kind === "approval" && action) return approvalMoves(action, escalation, answer, standing);
  return [
    returnMove(answer),
    {
      label: "Send answer",
      variant: "primary",
      onShortcut: true,
      run: () => sendAnswer(escalation, answer),
    },
  ];
}
