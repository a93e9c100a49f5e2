/** What a manager can make required for an agent. */
export const EVIDENCE_FIELDS = [
  "goal",
  "summary",
  "trigger",
  "attempts",
  "suggestion",
  "preconditions",
] as const;

export type EvidenceField = (typeof EVIDENCE_FIELDS)[number];
