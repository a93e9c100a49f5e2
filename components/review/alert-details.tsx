import { useMemo } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { childAt, type Json } from "@/lib/json/value";
import { humanize } from "@/lib/text";
import { Prose } from "../value/text";
import { ValuePanel } from "../value/value-panel";
import type { Review } from "./use-review";

export function AlertDetails({
  escalation: { alert },
  timeline,
}: {
  escalation: Escalation;
  timeline: Review["timeline"];
}) {
  const recurrence = timeline.findLast(({ event }) => event === "recurred");
  const latest = childAt(recurrence?.detail as Json | undefined, "details");
  const value = useMemo(
    () => latest ?? alert?.details ?? { subject: alert?.subject ?? "" },
    [latest, alert],
  );
  if (!alert) return null;
  const heading = (
    <Prose
      text={`${humanize(alert.type)} check on ${alert.subject}${latest === undefined ? "" : ", the latest time"}`}
    />
  );
  return <ValuePanel label="Alert" heading={heading} value={value} full />;
}
