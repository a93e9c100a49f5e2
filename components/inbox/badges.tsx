import { ArrowDown, ChevronsUp } from "lucide-react";
import type { EscalationSummary } from "@/lib/escalations/list";
import { Badge } from "../ui/badge";

/** What sets an escalation apart. Normal urgency is not marked. */
export function EscalationBadges({
  urgency,
  occurrences,
  test,
}: Pick<EscalationSummary, "urgency" | "occurrences" | "test">) {
  return (
    <>
      {urgency === "high" && (
        <Badge tone="danger">
          <ChevronsUp /> Urgent
        </Badge>
      )}
      {urgency === "low" && (
        <Badge>
          <ArrowDown /> Low
        </Badge>
      )}
      {occurrences > 1 && <Badge>{occurrences.toLocaleString("en")} times</Badge>}
      {test && <Badge>Test</Badge>}
    </>
  );
}
