import type { AgentActor } from "../access/actor";
import { askHash, keyHash, runHash, subjectHash } from "../escalations/hashes";
import type { RaiseRequest } from "../escalations/schema/request";
import { wordsOfAsk } from "../escalations/search";
import type { EscalationRow } from "../escalations/store/row";
import { titleOf } from "../escalations/title";
import { Vault } from "../evidence/vault";
import { now } from "../platform/clock";
import { type FieldError, invalidFields, type Problem } from "../platform/errors";
import { newId } from "../platform/ids";
import { stringifyJson } from "../platform/json/stringify";
import { encrypt } from "../platform/keyring";
import { toStorableText } from "../platform/text";
import { capabilityFor, isRestricted } from "../settings/capabilities";
import type { EvidenceField } from "../settings/evidence-fields";
import { targetsOf } from "../settings/thresholds";
import { maskRequest } from "./mask-request";

const UNDECIDED = {
  supersededById: null,
  verdict: null,
  reply: null,
  decidedByType: null,
  decidedById: null,
  decidedByName: null,
  overridden: null,
  overrideWay: null,
  feedback: [],
  reviewMs: null,
  editHash: null,
  reachedLimit: null,
  firstApproval: null,
  bulk: null,
  filed: null,
  erased: null,
  deliveredAt: null,
  acknowledgedAt: null,
  redeemBy: null,
  redeemedAt: null,
  holderHash: null,
  resultStatus: null,
  resultDetail: null,
  resultAt: null,
} satisfies Partial<EscalationRow>;

const UNROUTED = {
  routeId: null,
  routedBy: null,
  runbook: null,
  frozenRule: null,
  restrictedTo: null,
  specialistId: null,
  assigneeType: null,
  assigneeId: null,
  assigneeName: null,
  claimedUntil: null,
  claimedFrom: null,
  snoozedUntil: null,
  notified: [],
  step: 0,
  nextStepAt: null,
} satisfies Partial<EscalationRow>;

const UNGROUPED = { signature: null, groupId: null, repeats: null, agreement: null };

export function computeDueAt(
  agent: AgentActor,
  urgency: EscalationRow["urgency"],
  createdAt: Date,
): Date {
  return new Date(createdAt.getTime() + targetsOf(agent.organization, agent)[urgency] * 1000);
}

function findExemption(agent: AgentActor, request: RaiseRequest): EscalationRow["exemption"] {
  const { kind, action, suggestion } = request;
  if (kind !== "approval" || !action) return null;
  if (suggestion?.verdict === "reject") return "doubted";
  return isRestricted(agent.organization, agent, action.tool) ? "restricted_tool" : null;
}

/** The row for a new escalation, masked and ready to store. */
export function draftRow(agent: AgentActor, request: RaiseRequest): EscalationRow {
  const { kind, key, run } = request;
  const vault = new Vault();
  const { trigger, attempts, ...masked } = maskRequest(request, agent.organization, vault);
  const createdAt = now();
  const title = titleOf(kind, masked);
  const isRecord = kind === "record";
  return {
    id: newId(createdAt),
    organizationId: agent.organizationId,
    agentId: agent.id,
    agentName: agent.name,
    test: agent.test,
    version: 1,
    revision: 1,
    kind,
    status: isRecord ? "recorded" : "pending",
    urgency: request.urgency,
    gap: request.gap ?? null,
    title,
    words: wordsOfAsk(title, masked),
    tool: masked.action ? toStorableText(masked.action.tool) : null,
    request: stringifyJson(masked),
    trigger: trigger ? stringifyJson(trigger) : null,
    attempts: attempts ? stringifyJson(attempts) : null,
    state: run?.state === undefined ? null : encrypt(stringifyJson(run.state)),
    sealed: vault.encrypted(),
    keyHash: key === undefined ? null : keyHash(agent, key),
    askHash: askHash(request),
    subjectHash: subjectHash(request),
    runHash: run ? runHash(run.id) : null,
    occurrences: 1,
    supersedesId: request.supersedes?.toLowerCase() ?? null,
    createdAt,
    expiresAt: request.expiresAt ?? null,
    closedAt: isRecord ? createdAt : null,
    origin: null,
    cost: request.cost ?? null,
    restoredAt: null,
    labels: Object.entries(masked.labels ?? {}).map((pair) => toStorableText(pair.join("="))),
    confidence: request.suggestion?.confidence ?? null,
    dueAt: computeDueAt(agent, request.urgency, createdAt),
    wasAllowed:
      kind === "approval" &&
      capabilityFor(agent.organization, agent, request.action?.tool ?? "") === "allow",
    exemption: findExemption(agent, request),
    ...UNROUTED,
    ...UNGROUPED,
    ...UNDECIDED,
  };
}

function isMissing(value: RaiseRequest[EvidenceField]): boolean {
  if (typeof value === "string") return value.trim() === "";
  return value === undefined || Object.keys(value).length === 0;
}

/** Why this may not be raised anew. A retry of what was raised before is still answered. */
export function findRefusal(agent: AgentActor, request: RaiseRequest): Problem | undefined {
  const errors: FieldError[] = [];
  // An alert comes from a check, which has no evidence to add and must get through.
  const required = request.kind === "alert" ? [] : (agent.requiredEvidence as EvidenceField[]);
  for (const path of required.filter((field) => isMissing(request[field]))) {
    errors.push({ path, message: `A manager has made this field required for ${agent.name}.` });
  }
  if (request.expiresAt && request.expiresAt <= now()) {
    const message = `Expected a time after ${now().toISOString()}, but got ${request.expiresAt.toISOString()}.`;
    errors.push({ path: "expiresAt", message });
  }
  return errors.length > 0 ? invalidFields(errors) : undefined;
}
