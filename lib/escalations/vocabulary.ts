import type { Kind, Status, Verdict } from "../generated/prisma/enums";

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
export const FEEDBACK = ["could_have_acted", "poor_context", "misread_input"] as const;
export const RESULTS = ["succeeded", "failed", "stale"] as const;
export const VIEWS = [
  "inbox",
  "snoozed",
  "history",
  "not_picked_up",
  "outcome_unknown",
  "on_hold",
  "all",
] as const;
export const ASSIGNMENTS = ["me", "my_teams", "nobody", "for_me", "a_person", "a_team"] as const;
export const FLAGS = ["long_pending", "repeated", "should_have_acted", "rubber_stamping"] as const;

/** How a decision can differ from the suggestion. One that differs in several ways has the first. */
export const OVERRIDE_WAYS = [
  "rejection",
  "edit",
  "other_option",
  "own_words",
  "assumption",
] as const;

export const OVERRIDE_WAY_LABELS: Record<OverrideWay, string> = {
  rejection: "Rejection",
  edit: "Edit",
  other_option: "Another option",
  own_words: "Own words",
  assumption: "Wrong assumption only",
};

export const POPULATIONS = [
  "for_people",
  "human_decisions",
  "rule_decisions",
  "bulk_decisions",
  "suggested",
  "overridden",
  "within_target",
  "past_target",
  "poor_context",
  "misread_input",
  "approved",
  "rejected",
  "refused",
  "agent_decisions",
  "bounced",
] as const;

/** How many one answer can go to. */
export const MOST_AT_ONCE = 100;
/** For how long someone counts as having an item open. */
export const PRESENCE_SECONDS = 45;

export const REVIEW_BANDS = {
  bounds: [3000, 10_000, 30_000, 120_000],
  labels: ["Under 3 s", "3 to 10 s", "10 to 30 s", "30 s to 2 min", "Over 2 min", "Unknown"],
};

export const CONFIDENCE_BANDS = {
  bounds: [0.5, 0.7, 0.8, 0.9],
  labels: ["Under 50%", "50 to 69%", "70 to 79%", "80 to 89%", "90% or more", "Not stated"],
};

export type Feedback = (typeof FEEDBACK)[number];
export type Assignment = (typeof ASSIGNMENTS)[number];
export type Flag = (typeof FLAGS)[number];
export type OverrideWay = (typeof OVERRIDE_WAYS)[number];
export type Population = (typeof POPULATIONS)[number];
export type View = (typeof VIEWS)[number];

export const VERDICTS_FOR: Record<Kind, readonly Verdict[]> = {
  question: ["answer", "return"],
  blocker: ["answer", "return"],
  approval: ["approve", "edit", "reject", "return"],
  alert: ["resume", "stop"],
  record: [],
};

/** With one of these, the agent's plan did not go ahead as it stood. */
export const OPPOSING_VERDICTS: Verdict[] = ["edit", "reject", "stop"];

export function isApproved(verdict: Verdict | null | undefined): boolean {
  return verdict === "approve" || verdict === "edit";
}

/** Why an approval cannot be redeemed under today's settings, in words for people and agents alike. */
export const POLICY_BLOCKS = {
  denied: "This agent is denied this tool, so no approval lets the call run.",
  needs_two:
    "This tool now needs two people's approval, so this approval does not let the call run.",
  rule_changed:
    "The standing answers have changed since one of them gave this approval, so it does not let the call run.",
  needs_person:
    "This tool now needs a person's approval, so this approval does not let the call run.",
};

export type PolicyBlock = keyof typeof POLICY_BLOCKS;

/** An approval from a backup waits until a person has confirmed that it was not used since. */
export function isOnHold({ status, restoredAt }: { status: Status; restoredAt: unknown }): boolean {
  return status === "decided" && restoredAt !== null;
}
