import { publish } from "../platform/events/publish";
import type { EscalationRow } from "./store/row";

/** After commit: wakes whoever waits on this escalation, and refreshes open consoles. */
export function announceChange(row: EscalationRow): void {
  if (row.status === "pending") {
    if (row.expiresAt) publish("expiry");
    if (row.claimedUntil || row.snoozedUntil) publish("lapse");
    if (row.nextStepAt) publish("ladder");
    if (row.assigneeType === "agent") publish(`assignments:${row.assigneeId}`);
  } else if (row.status !== "recorded") {
    publish(`escalation:${row.id}`, row);
    if (!row.acknowledgedAt) publish(`outcomes:${row.agentId}`);
  }
  if (row.closedAt && !row.filed) publish("filing");
  if (!row.test && (!row.groupId || row.overridden !== null)) publish("insights");
  publish(`organization:${row.organizationId}`);
}
