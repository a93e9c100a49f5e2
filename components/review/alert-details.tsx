import { useMemo } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { warnOfSpentBudget } from "@/lib/gate/limits/wording";
import type { ResumePreview } from "@/lib/gate/resume-preview";
import { childAt, type Json } from "@/lib/platform/json/value";
import { humanize } from "@/lib/platform/text";
import { Notice } from "../ui/notice";
import { Prose } from "../value/text";
import { ValuePanel } from "../value/value-panel";
import { CheckFigures } from "./check-figures";
import type { Review } from "./use-review";

function Prospects({ agent, prospect }: { agent: string; prospect: ResumePreview }) {
  const { budget, isUnconnected } = prospect;
  return (
    <>
      {budget?.tripsAgain && <Notice tone="caution">{warnOfSpentBudget(agent, budget)}</Notice>}
      {isUnconnected && (
        <Notice tone="caution">
          Your decision will not reach Promptise, because no Promptise runtime is set up. An admin
          can add one under Settings → Channels.
        </Notice>
      )}
    </>
  );
}

export function AlertDetails({
  escalation: { alert, origin, agent, status },
  review: { timeline, prospect },
}: {
  escalation: Escalation;
  review: Review;
}) {
  const recurrence = timeline.findLast(({ event }) => event === "recurred");
  const latest = childAt(recurrence?.detail as Json | undefined, "details");
  const value = useMemo(
    () => latest ?? alert?.details ?? { subject: alert?.subject ?? "" },
    [latest, alert],
  );
  if (!alert) return null;
  if (origin && alert.type !== "other") {
    return (
      <div className="space-y-3">
        {status === "pending" && origin !== "promptise" && (
          <p className="text-soft">
            {agent}{" "}
            {origin === "suspension" ? "is suspended until you decide." : "is still working."}
          </p>
        )}
        <CheckFigures alert={alert} details={value} />
        <Prospects agent={agent} prospect={prospect} />
      </div>
    );
  }
  const heading = (
    <Prose
      text={`${humanize(alert.type)} check on ${alert.subject}${latest === undefined ? "" : ", latest occurrence"}`}
    />
  );
  return <ValuePanel label="Alert" heading={heading} value={value} full />;
}
