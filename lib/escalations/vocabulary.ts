import type { Kind, Verdict } from "../generated/prisma/enums";

export const KINDS = ["question", "approval", "blocker", "alert", "record"] as const;
export const STATUSES = ["pending", "decided", "withdrawn", "expired", "recorded"] as const;
export const URGENCIES = ["high", "normal", "low"] as const;
export const GAPS = ["authority", "information", "domain", "capability"] as const;
export const VERDICTS = [
  "answer",
  "approve",
  "edit",
  "reject",
  "resume",
  "stop",
  "return",
] as const;
export const FEEDBACK = ["could_have_acted", "poor_context"] as const;
export const RESULTS = ["succeeded", "failed", "stale"] as const;
export const VIEWS = ["inbox", "history", "not_picked_up", "outcome_unknown"] as const;

export type Feedback = (typeof FEEDBACK)[number];
export type View = (typeof VIEWS)[number];

export const VERDICTS_FOR: Record<Kind, readonly Verdict[]> = {
  question: ["answer", "return"],
  blocker: ["answer", "return"],
  approval: ["approve", "edit", "reject", "return"],
  alert: ["resume", "stop"],
  record: [],
};

export function isApproved(verdict: Verdict | null | undefined): boolean {
  return verdict === "approve" || verdict === "edit";
}
