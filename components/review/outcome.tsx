"use client";

import { CircleCheck, CircleHelp, CircleMinus, CircleX } from "lucide-react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { isApproved } from "@/lib/escalations/vocabulary";
import { FEEDBACK_LABELS } from "../answer/draft";
import { outcomeOf } from "../inbox/labels";
import { Notice } from "../ui/notice";
import { Time, useNow } from "../ui/time";
import { Passage } from "../value/passage";
import { Tree } from "../value/tree";
import { EscalationLink } from "./escalation-link";

const ICONS = {
  good: CircleCheck,
  danger: CircleX,
  neutral: CircleMinus,
  caution: CircleMinus,
  accent: CircleMinus,
};

const RESULTS = {
  succeeded: { tone: "good", text: "The call ran and succeeded." },
  failed: { tone: "danger", text: "The call ran and failed." },
  stale: { tone: "caution", text: "The call did not run: a precondition no longer held." },
} as const;

/** What became of an approved call. */
function Execution({ escalation }: { escalation: Escalation }) {
  const { agent, result, redeemedAt, redeemBy, supersededBy } = escalation;
  const now = useNow();
  if (result) {
    const { tone, text } = RESULTS[result.status];
    return (
      <Notice tone={tone} icon={ICONS[tone]}>
        <p className="font-medium">{text}</p>
        {result.detail !== null && <Tree value={result.detail} />}
      </Notice>
    );
  }
  if (redeemedAt) {
    return (
      <Notice tone="caution" icon={CircleHelp}>
        <p className="font-medium">Outcome unknown</p>
        <p>
          {agent} took this approval <Time at={redeemedAt} as="ago" /> and has reported no result.
          The call may have run, so the approval will not be handed out again.
        </p>
      </Notice>
    );
  }
  if (supersededBy || !redeemBy || Date.parse(redeemBy) > now) return null;
  return <Notice tone="caution">The approval expired before {agent} used it.</Notice>;
}

function deliveryOf({
  status,
  agent,
  deliveredAt,
  acknowledgedAt,
  supersededBy,
}: Escalation): string | undefined {
  if (status === "recorded")
    return "This was a hard stop, and is kept only for the record. No answer is needed.";
  if (deliveredAt || acknowledgedAt) return `Picked up by ${agent}`;
  return status === "withdrawn" || supersededBy ? undefined : `Not yet picked up by ${agent}`;
}

export function Outcome({ escalation }: { escalation: Escalation }) {
  const { status, decision, closedAt, withdrawalReason, feedback, supersededBy } = escalation;
  const { label, tone } = outcomeOf(status, decision?.verdict);
  const words = decision?.note ?? withdrawalReason;
  const remarks = [
    decision?.bulk && "Answered in bulk",
    decision?.assumptionWrong && "The assumption was wrong",
    ...feedback.map((name) => FEEDBACK_LABELS[name]),
    deliveryOf(escalation),
  ];
  return (
    <>
      <Notice tone={tone} icon={ICONS[tone]} role="status">
        <p>
          <span className="font-medium">
            {decision ? `${label} by ${decision.by.name}` : label}
          </span>{" "}
          <span className="text-soft">{closedAt && <Time at={closedAt} as="ago" />}</span>
        </p>
        {words && <Passage text={words} />}
        {decision?.limit !== undefined && <p>New limit: {decision.limit}</p>}
        {supersededBy && (
          <p>
            The agent has since replaced this escalation
            {isApproved(decision?.verdict) && ", so the approval is void"}.{" "}
            <EscalationLink id={supersededBy}>Open the new one</EscalationLink>
          </p>
        )}
        <p className="text-soft text-xs empty:hidden">{remarks.filter(Boolean).join(" · ")}</p>
      </Notice>
      {isApproved(decision?.verdict) && <Execution escalation={escalation} />}
    </>
  );
}
