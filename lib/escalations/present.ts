import type { Actor } from "../access/actor";
import { Vault } from "../evidence/vault";
import type { Organization } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { config } from "../platform/config";
import { parseStored } from "../platform/json/parse";
import { rawOrAbsent } from "../platform/json/stringify";
import { decrypt } from "../platform/keyring";
import { needsTwo } from "../settings/capabilities";
import { flagsOf } from "./flags";
import { messageFor, messageForSpecialist } from "./message";
import type { Decision, Escalation, FirstApproval, StoredReply } from "./schema/escalation";
import type { StoredRequest } from "./schema/request";
import type { EscalationRow } from "./store/row";
import type { Feedback } from "./vocabulary";

/**
 * An escalation on its way out. Its evidence may still be JSON text, which is written into the
 * reply unparsed.
 */
export type PresentedEscalation = Omit<Escalation, "trigger" | "attempts"> & {
  trigger?: unknown;
  attempts?: unknown;
};

function time(date: Date | null): string | null {
  return date?.toISOString() ?? null;
}

export function unsealedRequest(row: EscalationRow): StoredRequest {
  return new Vault(row.sealed).unseal(parseStored<StoredRequest>(row.request));
}

function decisionOf(row: EscalationRow, reply: StoredReply): Decision | null {
  if (!row.verdict || !row.closedAt) return null;
  const by = { type: row.decidedByType, name: row.decidedByName } as Decision["by"];
  const at = row.closedAt.toISOString();
  return {
    verdict: row.verdict,
    ...reply,
    overridden: row.overridden,
    by,
    at,
    bulk: row.bulk || undefined,
  };
}

function twoPersonOf(
  row: EscalationRow,
  organization: Organization,
  vault: Vault,
): Escalation["twoPerson"] {
  if (row.kind !== "approval") return null;
  const isRequired = row.status === "pending" && needsTwo(organization, row.tool ?? "");
  if (!row.firstApproval) return isRequired ? { first: null } : null;
  const {
    by,
    at,
    arguments: edited,
    note,
  } = vault.unseal(parseStored<FirstApproval>(row.firstApproval));
  // An edit stays on offer when one person has become enough, since the title names it.
  if (row.status === "pending" && !isRequired && edited === null) return null;
  return { first: { by, at, arguments: edited, note } };
}

function build(
  row: EscalationRow,
  organization: Organization,
  unsealed: boolean,
): PresentedEscalation {
  const vault = new Vault(unsealed ? row.sealed : null);
  const read = <Shape>(json: string): Shape => vault.unseal(parseStored<Shape>(json));
  const evidence = (json?: string | null): unknown =>
    json && unsealed && row.sealed ? read(json) : rawOrAbsent(json);
  const request = read<StoredRequest>(row.request);
  const reply = row.reply ? read<StoredReply & { reason?: string }>(row.reply) : undefined;
  const { resultStatus: status, resultDetail, resultAt } = row;

  const escalation: PresentedEscalation = {
    id: row.id,
    url: `${config().url}/${encodeURIComponent(organization.slug)}/escalations/${row.id}`,
    agent: row.agentName,
    kind: row.kind,
    status: row.status,
    version: row.revision,
    title: vault.restoreText(row.title),
    urgency: row.urgency,
    gap: row.gap,
    test: row.test,
    ...request,
    trigger: evidence(row.trigger),
    attempts: evidence(row.attempts),
    createdAt: row.createdAt.toISOString(),
    expiresAt: time(row.expiresAt),
    closedAt: time(row.closedAt),
    occurrences: row.occurrences,
    origin: row.origin,
    supersedes: row.supersedesId,
    supersededBy: row.supersededById,
    flags: flagsOf(row, now()).map(({ name }) => name),
    group: row.groupId,
    assignee: row.assigneeType && { type: row.assigneeType, name: row.assigneeName ?? "" },
    claimedUntil: row.status === "pending" ? time(row.claimedUntil) : null,
    snoozedUntil: row.status === "pending" ? time(row.snoozedUntil) : null,
    twoPerson: twoPersonOf(row, organization, vault),
    routedBy: row.routedBy,
    runbook: row.runbook,
    restricted: row.restrictedTo !== null,
    decision: reply ? decisionOf(row, reply) : null,
    feedback: row.feedback as Feedback[],
    withdrawalReason: reply?.reason ?? null,
    deliveredAt: time(row.deliveredAt),
    acknowledgedAt: time(row.acknowledgedAt),
    restoredAt: time(row.restoredAt),
    redeemBy: time(row.redeemBy),
    redeemedAt: time(row.redeemedAt),
    result:
      status && resultAt
        ? { status, detail: resultDetail ? read(resultDetail) : null, at: resultAt.toISOString() }
        : null,
    erased: row.erased ?? undefined,
    message: "",
  };
  escalation.message = messageFor(escalation);
  return escalation;
}

/** Whole for the agent that raised it, and with markers for everyone else. */
export function presentEscalation(actor: Actor, row: EscalationRow): PresentedEscalation {
  const isOwner = actor.type === "agent" && actor.id === row.agentId;
  const escalation = build(row, actor.organization, isOwner);
  // An agent that knew the rules could word its labels to choose its reviewer.
  if (isOwner) Object.assign(escalation, { routedBy: null, runbook: null });
  if (actor.type === "agent" && !isOwner) escalation.message = messageForSpecialist(escalation);
  if (isOwner && escalation.run && row.state)
    escalation.run.state = rawOrAbsent(decrypt(row.state));
  return escalation;
}

/** Without markers, but still without the run's state. */
export function presentRevealed(actor: Actor, row: EscalationRow): PresentedEscalation {
  return build(row, actor.organization, true);
}

/** As any member sees it. */
export function presentMasked(organization: Organization, row: EscalationRow): PresentedEscalation {
  return build(row, organization, false);
}
