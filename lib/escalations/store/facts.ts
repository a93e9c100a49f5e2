import { JOINS } from "./row";

/** Those of `EscalationFacts`, apart from `closedAt`. */
const COLUMNS = `
  "organizationId", "id", "agentId", "createdAt", "dueAt", "status", "kind", "urgency",
  "decidedByType", "verdict", "reviewMs", "overridden", "bulk", "restrictedTo", "gap", "groupId",
  "specialistId", "assigneeType", "assigneeId", "decidedById", "confidence", "overrideWay", "tool",
  "labels", "feedback"`;

/**
 * Stands in for `ESCALATIONS` in a query that leaves out tests and needs only the columns of
 * `EscalationFacts`. Filed escalations come from that narrow table. The rest come from their own
 * rows, through partial indexes, so nothing is ever out of date. The constant null lets the planner
 * skip the pending ones in a query about what has closed.
 */
export const FACTS = `(
  SELECT ${COLUMNS}, "closedAt", false AS test FROM "EscalationFacts"
  UNION ALL
  SELECT ${COLUMNS}, "closedAt", test FROM "Escalation" WHERE "closedAt" IS NOT NULL AND filed IS NULL
  UNION ALL
  SELECT ${COLUMNS}, NULL, test FROM "Escalation" WHERE status = 'pending'
) e ${JOINS}`;
