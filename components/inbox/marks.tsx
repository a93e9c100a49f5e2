import { ArrowDown, ChevronsUp } from "lucide-react";
import type { Summary } from "@/lib/escalations/list";
import { Badge } from "../ui/badge";

/** What sets an escalation apart. Normal urgency is not marked. */
export function Marks({
  urgency,
  occurrences,
  test,
}: Pick<Summary, "urgency" | "occurrences" | "test">) {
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
