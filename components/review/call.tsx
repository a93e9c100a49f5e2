"use client";

import { memo } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Action } from "@/lib/escalations/schema/request";
import { Editor } from "../answer/editor";
import type { AnswerState } from "../answer/use-answer";
import { ChangesPanel } from "../value/changes-panel";
import { Exact } from "../value/text";
import { ValuePanel } from "../value/value-panel";

const ProposedCall = memo(function ProposedCall({
  action,
  label,
}: {
  action: Action;
  label: string;
}) {
  const heading = (
    <>
      {label}{" "}
      <code className="ms-1 font-medium font-mono text-ink text-sm">
        <Exact text={action.tool} />
      </code>
    </>
  );
  return <ValuePanel label={label} heading={heading} value={action.arguments} full />;
});

interface Props {
  escalation: Escalation;
  /** With its markers, which an edit works on even while values are revealed. */
  proposed?: Action;
  answer?: AnswerState;
}

export function Call({
  escalation: { kind, action, decision, twoPerson },
  proposed,
  answer,
}: Props) {
  if (!action || !proposed) return null;
  if (answer?.draft.edit)
    return <Editor action={proposed} edit={answer.draft.edit} answer={answer} />;
  const first = !decision && twoPerson?.first;
  const edit =
    decision?.verdict === "edit"
      ? { ...decision, by: twoPerson?.first?.by ?? decision.by.name }
      : first;
  return (
    <div className="space-y-3">
      {edit && edit.arguments !== null && (
        <ChangesPanel
          label={`Changes by ${edit.by}`}
          before={action.arguments}
          after={edit.arguments}
        />
      )}
      <ProposedCall action={action} label={kind === "approval" ? "Proposed call" : "Call"} />
    </div>
  );
}
