import type { Erasure } from "../generated/prisma/enums";

// Every event that the history can hold. These names are stored, so never rename or remove one.

export type AuditKind = "decisions" | "reveals" | "settings" | "accounts";

interface Classification {
  /**
   * Where the audit log lists it, or null if only the timeline does. The partial index
   * "HistoryEntry_audited" must name each audited event, unless the event has an index of its own.
   */
  audit: Exclude<AuditKind, "accounts"> | null;
  /**
   * The least erasure that blanks its detail, or null if the detail holds none of the escalation's
   * text. The trigger function "refuse_to_rewrite_history" must name each event that is blanked.
   */
  erasedWith: Erasure | null;
}

/** Events that belong to one escalation, and appear on its timeline. */
const TIMELINE_EVENTS = {
  // Its life
  raised: { audit: null, erasedWith: null },
  recurred: { audit: null, erasedWith: "evidence" },
  decided: { audit: "decisions", erasedWith: null },
  first_approval: { audit: "decisions", erasedWith: null },
  approval_replaced: { audit: null, erasedWith: "everything" },
  withdrawn: { audit: null, erasedWith: null },
  superseded: { audit: null, erasedWith: null },
  expired: { audit: null, erasedWith: null },
  // What its agent did with the outcome
  delivered: { audit: null, erasedWith: null },
  acknowledged: { audit: null, erasedWith: null },
  redeemed: { audit: null, erasedWith: null },
  succeeded: { audit: null, erasedWith: null },
  failed: { audit: null, erasedWith: null },
  stale: { audit: null, erasedWith: null },
  confirmed_ran: { audit: null, erasedWith: null },
  confirmed_unused: { audit: null, erasedWith: null },
  // Routing and messages
  reminded: { audit: null, erasedWith: null },
  moved_up: { audit: null, erasedWith: null },
  ladder_ended: { audit: null, erasedWith: null },
  grew_urgent: { audit: null, erasedWith: null },
  rehomed: { audit: null, erasedWith: null },
  timed_out: { audit: null, erasedWith: null },
  handed_back: { audit: null, erasedWith: "everything" },
  notice_sent: { audit: null, erasedWith: null },
  notice_failed: { audit: null, erasedWith: null },
  command_cancelled: { audit: null, erasedWith: null },
  // Teamwork
  opened: { audit: null, erasedWith: null },
  assigned: { audit: null, erasedWith: null },
  claimed: { audit: null, erasedWith: null },
  released: { audit: null, erasedWith: null },
  claim_lapsed: { audit: null, erasedWith: null },
  snoozed: { audit: null, erasedWith: null },
  woken: { audit: null, erasedWith: null },
  snooze_ended: { audit: null, erasedWith: null },
  noted: { audit: null, erasedWith: "everything" },
  // The gate
  suspended: { audit: "settings", erasedWith: null },
  agent_resumed: { audit: "settings", erasedWith: null },
  // Its hidden values and its text
  revealed: { audit: "reveals", erasedWith: null },
  erased: { audit: "reveals", erasedWith: null },
  cleared: { audit: null, erasedWith: null },
} as const satisfies Record<string, Classification>;

/**
 * Events that belong to no escalation. None is ever erased, and the audit log lists them all: under
 * settings if the entry has an organization, and otherwise under accounts.
 */
export const MANAGEMENT_EVENTS = [
  "organization_created",
  "organization_changed",
  "retention_set",
  "routing_changed",
  "agent_created",
  "agent_changed",
  "key_created",
  "key_revoked",
  "invited",
  "invitation_withdrawn",
  "joined",
  "role_set",
  "member_removed",
  "availability_set",
  "team_saved",
  "team_removed",
  "channel_created",
  "channel_changed",
  "channel_tested",
  "channel_removed",
  "delivery_resent",
  "slack_linked",
  "slack_unlinked",
  "standing_answer_created",
  "standing_answer_changed",
  "standing_answer_revoked",
  "finding_open",
  "finding_fixed",
  "finding_dismissed",
  "group_split",
  "groups_merged",
  "groups_kept_apart",
  "signed_in",
  "signed_out",
  "renamed",
  "password_set",
  "password_reset_requested",
  "sign_on_unlinked",
] as const;

export type TimelineEvent = keyof typeof TIMELINE_EVENTS;
export type ManagementEvent = (typeof MANAGEMENT_EVENTS)[number];
export type HistoryEvent = TimelineEvent | ManagementEvent;

export type AuditedEvent =
  | ManagementEvent
  | {
      [Event in TimelineEvent]: (typeof TIMELINE_EVENTS)[Event]["audit"] extends null
        ? never
        : Event;
    }[TimelineEvent];

function listTimelineEvents(test: (classification: Classification) => boolean): TimelineEvent[] {
  return (Object.keys(TIMELINE_EVENTS) as TimelineEvent[]).filter((event) =>
    test(TIMELINE_EVENTS[event]),
  );
}

export function listEventsAuditedAs(kind: Classification["audit"]): TimelineEvent[] {
  return listTimelineEvents(({ audit }) => audit === kind);
}

export function listEventsErasedWith(extent: Erasure): TimelineEvent[] {
  return listTimelineEvents(({ erasedWith }) => erasedWith === "evidence" || erasedWith === extent);
}
