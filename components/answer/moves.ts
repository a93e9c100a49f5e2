import type { Budget } from "@/lib/escalations/gate/prospect";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Action } from "@/lib/escalations/schema/request";
import { prettyJson } from "@/lib/json/stringify";
import { plural } from "@/lib/text";
import { changesBetween } from "../value/changes";
import { unanswered } from "./draft";
import { type Edit, editedValue, fitsInFields, orReason, startEdit } from "./edit";
import { questionId } from "./questions";
import type { AnswerState } from "./use-answer";

/** One button of the answer bar. */
export interface Move {
  label: string;
  variant?: "primary" | "danger";
  /** Whether Ctrl-Enter makes this move. It never picks between verdicts. */
  onShortcut?: boolean;
  run: () => void;
}

function editMoves(action: Action, edit: Edit, { update, refuse, send }: AnswerState): Move[] {
  function review(): void {
    const edited = orReason(() => editedValue(edit));
    if ("reason" in edited) refuse(edited.reason);
    else if (changesBetween(action.arguments, edited.value).length === 0)
      refuse("Nothing is changed yet.");
    else update(() => ({ edit: { json: prettyJson(edited.value), fields: {}, step: "review" } }));
  }
  if (edit.step !== "review") {
    return [
      { label: "Cancel edit", run: () => update(() => ({ edit: undefined })) },
      { label: "Review changes", variant: "primary", onShortcut: true, run: review },
    ];
  }
  const step = (): Edit["step"] => (fitsInFields(editedValue(edit)) ? "fields" : "json");
  return [
    { label: "Keep editing", run: () => update(() => ({ edit: { ...edit, step: step() } })) },
    {
      label: "Approve with changes",
      variant: "primary",
      onShortcut: true,
      run: () => send("edit"),
    },
  ];
}

function approvalMoves(action: Action, { suggestion }: Escalation, answer: AnswerState): Move[] {
  const { draft, update, send } = answer;
  if (draft.edit) return editMoves(action, draft.edit, answer);
  const restsOnAssumption =
    suggestion?.assumption && suggestion.verdict !== "reject" && !draft.assumptionWrong;
  const moves: (Move | false | "" | undefined)[] = [
    restsOnAssumption && {
      label: "Reject: wrong assumption",
      variant: "danger",
      run: () => send("reject", { assumptionWrong: true }),
    },
    {
      label: "Reject",
      variant: draft.assumptionWrong ? "primary" : "danger",
      run: () => send("reject"),
    },
    action.editable !== false && {
      label: "Edit",
      run: () => update(() => ({ edit: startEdit(action.arguments) })),
    },
    {
      ...(draft.assumptionWrong
        ? { label: "Approve even so" }
        : { label: "Approve", variant: "primary" }),
      run: () => send("approve"),
    },
  ];
  return moves.filter((move) => !!move);
}

function sendAnswer(escalation: Escalation, { draft, refuse, send }: AnswerState): void {
  const open = draft.assumptionWrong ? [] : unanswered(draft, escalation);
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

function alertMoves({ draft, update, send }: AnswerState, raisable?: Budget): Move[] {
  if (draft.limit !== undefined) {
    return [
      { label: "Cancel", run: () => update(() => ({ limit: undefined })) },
      {
        label: "Raise the limit and resume",
        variant: "primary",
        onShortcut: true,
        run: () => send("resume"),
      },
    ];
  }
  const stop: Move = { label: "Stop", variant: "danger", run: () => send("stop") };
  const resume: Move = { label: "Resume", run: () => send("resume") };
  if (!raisable) return [stop, { ...resume, variant: "primary" }];
  const raise = (): void => update(() => ({ limit: suggestedLimit(raisable) }));
  return [stop, resume, { label: "Raise the limit…", variant: "primary", run: raise }];
}

/** `raisable` is the budget behind an alert, for someone who may raise it. */
export function movesFor(escalation: Escalation, answer: AnswerState, raisable?: Budget): Move[] {
  const { kind, action } = escalation;
  if (kind === "alert") return alertMoves(answer, raisable);
  const giveBack: Move = {
    label: "Return",
    run: () =>
      answer.draft.note.trim()
        ? answer.send("return")
        : answer.refuse("Say in the note what the agent should add. It can then ask again."),
  };
  if (kind === "approval" && action) {
    return [...(answer.draft.edit ? [] : [giveBack]), ...approvalMoves(action, escalation, answer)];
  }
  return [
    giveBack,
    {
      label: "Send answer",
      variant: "primary",
      onShortcut: true,
      run: () => sendAnswer(escalation, answer),
    },
  ];
}
