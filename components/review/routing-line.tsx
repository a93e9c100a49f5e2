import { BookOpen, Lock } from "lucide-react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { Badge } from "../ui/badge";

export function RoutingLine({
  escalation: { assignee, routedBy, runbook, restricted, claimedUntil, status },
}: {
  escalation: Escalation;
}) {
  if (!assignee && !routedBy) return null;
  const holder =
    assignee?.type === "agent"
      ? `With the agent ${assignee.name}`
      : `${claimedUntil ? "Claimed by" : "Assigned to"} ${assignee?.name ?? "no one"}`;
  return (
    <p className="wrap-anywhere mt-1 flex flex-wrap items-center gap-x-2 text-soft text-xs">
      {(assignee || status === "pending") && `${holder}. `}
      {routedBy && `It matched the routing rule “${routedBy}”.`}
      {restricted && (
        <Badge>
          <Lock /> Restricted
        </Badge>
      )}
      {runbook && (
        <a
          href={runbook}
          target="_blank"
          rel="noreferrer"
          className="link inline-flex items-center gap-1"
        >
          <BookOpen className="size-3" /> Runbook
        </a>
      )}
    </p>
  );
}
