"use client";

import { memo } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Action } from "@/lib/escalations/schema/request";
import { Editor } from "../answer/editor";
import type { AnswerState } from "../answer/use-answer";
import { ChangesPanel } from "../value/changes-panel";
import { ExactText } from "../value/text";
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
        <ExactText text={action.tool} />
      </code>
    </>
  );
  return <ValuePanel label={label} heading={heading} value={action.arguments} full />;
});

/** Where and as whom the call runs. An edit cannot change it. */
function CallContext({ context = {} }: Pick<Action, "context">) {
  if (Object.keys(context).length === 0) return null;
  return (
    <dl aria-label="Where it runs" className="wrap-anywhere flex flex-wrap gap-x-4 gap-y-0.5">
      {Object.entries(context).map(([name, text]) => (
        <div key={name} className="flex min-w-0 items-baseline gap-1.5">
          <dt className="shrink-0 text-soft">
            <ExactText text={name === "cwd" ? "In folder" : name} />
          </dt>
          <dd className="min-w-0 font-medium font-mono">
            <ExactText text={text} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface Props {
  escalation: Escalation;
  /** With its markers, which an edit works on even while values are revealed. */
  proposed?: Action;
  answer?: AnswerState;
}

export function CallPanel({
  escalation: { kind, action, decision, twoPerson },
  proposed,
  answer,
}: Props) {
  if (!action || !proposed) return null;
  if (answer?.draft.edit) {
    return (
      <div className="space-y-3">
        <CallContext context={action.context} />
        <Editor action={proposed} edit={answer.draft.edit} answer={answer} />
      </div>
    );
  }
  const first = twoPerson?.first;
  const edit =
    decision?.verdict === "edit"
      ? { ...decision, by: twoPerson?.first?.by ?? decision.by.name }
      : first;
  return (
    <div className="space-y-3">
      <CallContext context={action.context} />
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
