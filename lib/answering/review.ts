import { type MemberActor, requireRole } from "../access/actor";
import { findEscalation } from "../escalations/change";
import { FLAG_COLUMNS, type FlagFacts } from "../escalations/flags";
import { type EscalationSummary, listRunOf } from "../escalations/list";
import {
  type PresentedEscalation,
  presentEscalation,
  presentRevealed,
} from "../escalations/present";
import { findRelated, type RelatedEscalations } from "../escalations/related";
import type { PolicyBlock } from "../escalations/vocabulary";
import { findPolicyBlock } from "../gate/policy-block";
import { previewResume, type ResumePreview } from "../gate/resume-preview";
import { db } from "../platform/db";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import type { TimelineEvent } from "../platform/history-events";
import { rawOrAbsent } from "../platform/json/stringify";
import { type Viewer, viewersOf } from "../teamwork/presence";
import { readFirstApproval } from "./two-person";

// An alert can recur thousands of times. Its count says how often, and the timeline the latest.
const MOST_RECURRENCES = 5;

export interface TimelineEntry {
  event: TimelineEvent;
  actorName: string;
  /** Whether the reader did it. */
  isOwn: boolean;
  at: Date;
  detail?: unknown;
}

/** All that the detail pane shows. */
export interface Review {
  escalation: PresentedEscalation;
  timeline: TimelineEntry[];
  related: RelatedEscalations[];
  hasHiddenValues: boolean;
  flagFacts: FlagFacts;
  prospect: ResumePreview;
  policyBlock?: PolicyBlock;
  viewers: Viewer[];
  /** Its run's escalations, in order. */
  sequence: EscalationSummary[];
  isFirstApprover: boolean;
  assigneeId: string | null;
}

async function timelineOf(id: string, readerId: string): Promise<TimelineEntry[]> {
  const entries = await db().$queryRaw<(TimelineEntry & { detail: string | null })[]>`
    SELECT event, "actorName", "actorId" IS NOT DISTINCT FROM ${readerId}::uuid AS "isOwn", at, detail FROM (
      SELECT *, row_number() OVER (PARTITION BY event ORDER BY id DESC) AS recency
      FROM "HistoryEntry" WHERE "escalationId" = ${id}::uuid
    ) entry
    WHERE event <> 'recurred' OR recency <= ${MOST_RECURRENCES}
    -- A delivery is written a moment late, so within one millisecond the ids can mislead.
    ORDER BY at, array_position('{raised,decided,expired,delivered}', event), id`;
  return entries.map((entry) => ({ ...entry, detail: rawOrAbsent(entry.detail) }));
}

export async function reviewEscalation(actor: MemberActor, id: string): Promise<Review> {
  const row = await findEscalation(actor, id);
  const [timeline, related, viewers, sequence, prospect, policyBlock] = await Promise.all([
    timelineOf(row.id, actor.id),
    findRelated(row, actor),
    row.status === "pending" ? viewersOf(actor, row.id) : [],
    listRunOf(actor, row),
    previewResume(row),
    findPolicyBlock(row, actor.organization),
  ]);
  const named = [...FLAG_COLUMNS, "createdAt", "dueAt", "repeats", "agreement"] as const;
  const flagFacts = Object.fromEntries(
    named.map((name) => [name, row[name]]),
  ) as unknown as FlagFacts;
  return {
    escalation: presentEscalation(actor, row),
    timeline,
    related,
    hasHiddenValues: !!row.sealed,
    flagFacts,
    prospect,
    policyBlock,
    viewers,
    sequence,
    isFirstApprover: readFirstApproval(row)?.userId === actor.id,
    assigneeId: row.assigneeId,
  };
}

/** Shows a manager the sealed values, once the history says so. */
export async function revealHiddenValues(
  actor: MemberActor,
  id: string,
): Promise<PresentedEscalation> {
  const row = await findEscalation(actor, id);
  requireRole(actor, "manager");
  await recordHistory(db(), actor, "revealed", { escalationId: row.id });
  publish(`organization:${actor.organization.id}`);
  return presentRevealed(actor, row);
}
