import { useMemo } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { humanize } from "@/lib/text";
import { Prose } from "../value/text";
import { ValuePanel } from "../value/value-panel";

export function AlertDetails({ escalation: { alert } }: { escalation: Escalation }) {
  const value = useMemo(() => alert?.details ?? { subject: alert?.subject ?? "" }, [alert]);
  if (!alert) return null;
  const heading = <Prose text={`${humanize(alert.type)} check on ${alert.subject}`} />;
  return <ValuePanel label="Alert" heading={heading} value={value} full />;
}
