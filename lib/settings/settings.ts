import { type Actor, requireRole } from "../access/actor";
import { findAgent } from "../access/agents";
import { lockOrganization } from "../access/organizations";
import { restampRestrictedTools } from "../escalations/restricted-tools";
import { type Agent, type Organization, Prisma } from "../generated/prisma/client";
import { db, type Transaction } from "../platform/db";
import { invalid } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { record } from "../platform/history";
import { listChanges } from "../platform/history-changes";
import { parseChange, type Seen } from "../platform/input/rebase";
import { capabilitiesOf, capabilityFor } from "./capabilities";
import type { Limits } from "./limits";
import {
  type AgentSettings,
  agentChangeSchema,
  MOST_TOOLS,
  type OrganizationSettings,
  organizationChangeSchema,
} from "./schema";
import { targetsOf, thresholdsOf } from "./thresholds";

/** A JSON merge patch, one level deep. */
function patched(stored: unknown, patch: object = {}): Prisma.InputJsonObject {
  const entries = Object.entries({ ...(stored as object), ...patch });
  return Object.fromEntries(
    entries.filter(([, value]) => value !== null),
  ) as Prisma.InputJsonObject;
}

/** What still waits follows the new settings. What is closed keeps those it was closed under. */
async function restampPending(
  transaction: Transaction,
  organization: Organization,
  agent: Agent,
): Promise<void> {
  const targets = JSON.stringify(targetsOf(organization, agent));
  const dueAt = Prisma.sql`"createdAt" + (${targets}::json ->> urgency::text)::float8 * interval '1 second'`;
  const allowed = Object.keys(capabilitiesOf(agent)).filter(
    (tool) => capabilityFor(organization, agent, tool) === "allow",
  );
  await transaction.$executeRaw`
    UPDATE "Escalation" SET
      "dueAt" = ${dueAt}, version = version + 1,
      "nextStepAt" = CASE WHEN step = 0 AND "nextStepAt" = "dueAt" THEN ${dueAt} ELSE "nextStepAt" END,
      "wasAllowed" = kind = 'approval' AND tool = ANY(${allowed}::text[])
    WHERE id IN (
      SELECT id FROM "Escalation"
      WHERE "organizationId" = ${organization.id}::uuid AND status = 'pending'
        AND "agentId" = ${agent.id}::uuid
      ORDER BY id FOR NO KEY UPDATE)`;
  await restampRestrictedTools(transaction, organization, agent);
}

function describeAgent(organization: Organization, agent: Agent): AgentSettings {
  const { name, requiredEvidence, irreversible } = agent;
  const limits = agent.limits as Limits;
  const targets = targetsOf(organization, agent);
  return {
    name,
    capabilities: capabilitiesOf(agent),
    irreversible,
    limits,
    targets,
    requiredEvidence,
  };
}

/** As its forms show them: only its own targets, and "approve" for a tool that has no setting. */
function describeForForms(agent: Agent, seen: Seen = {}): object {
  const shown = "capabilities" in seen ? Object.keys(seen.capabilities ?? {}) : [];
  const unset = Object.fromEntries(shown.map((tool) => [tool, "approve"]));
  return { ...agent, capabilities: { ...unset, ...capabilitiesOf(agent) } };
}

function describeOrganization(organization: Organization): OrganizationSettings {
  const { name, alwaysReview, twoPerson } = organization;
  const thresholds = { ...thresholdsOf(organization) };
  return { name, alwaysReview, twoPerson, targets: targetsOf(organization), thresholds };
}

export async function readAgentSettings(actor: Actor, name: string): Promise<AgentSettings> {
  const agent = await findAgent(actor, name);
  requireRole(actor, "viewer");
  return describeAgent(actor.organization, agent);
}

export function readOrganizationSettings(actor: Actor): OrganizationSettings {
  requireRole(actor, "viewer");
  return describeOrganization(actor.organization);
}

export async function updateAgent(
  actor: Actor,
  name: string,
  input: unknown,
  seen?: Seen,
): Promise<AgentSettings> {
  const { id } = await findAgent(actor, name);
  requireRole(actor, "manager");
  const settings = await db().$transaction(async (transaction) => {
    const organization = await lockOrganization(transaction, actor.organization.id);
    const stored = await transaction.agent.findUniqueOrThrow({ where: { id } });
    const change = parseChange(agentChangeSchema, input, {
      seen,
      stored: describeForForms(stored, seen),
    });
    const capabilities = patched(stored.capabilities, change.capabilities);
    if (Object.keys(capabilities).length > MOST_TOOLS) {
      throw invalid("capabilities", `An agent can have at most ${MOST_TOOLS} tools.`);
    }
    const data = {
      ...change,
      capabilities,
      targets: patched(stored.targets, change.targets),
      limits: change.limits && patched(stored.limits, change.limits),
    };
    const agent = await transaction.agent.update({ where: { id }, data });
    await restampPending(transaction, organization, agent);
    const after = describeAgent(organization, agent);
    const changes = listChanges(describeAgent(organization, stored), after);
    const detail = { name: agent.name, ...change, changes };
    await record(transaction, actor, "agent_changed", { detail });
    return after;
  });
  publish("access");
  publish("ladder");
  publish(`organization:${actor.organization.id}`);
  return settings;
}

export async function updateOrganizationPolicy(
  actor: Actor,
  input: unknown,
  seen?: Seen,
): Promise<OrganizationSettings> {
  requireRole(actor, "manager");
  const { id } = actor.organization;
  const settings = await db().$transaction(async (transaction) => {
    const stored = await lockOrganization(transaction, id);
    const change = parseChange(organizationChangeSchema, input, {
      seen,
      stored: describeOrganization(stored),
    });
    const data = {
      alwaysReview: change.alwaysReview && [...new Set(change.alwaysReview)],
      twoPerson: change.twoPerson && [...new Set(change.twoPerson)],
      targets: patched(stored.targets, change.targets),
      thresholds: patched(stored.thresholds, change.thresholds),
    };
    const organization = await transaction.organization.update({ where: { id }, data });
    const agents =
      change.targets || change.alwaysReview || change.twoPerson
        ? await transaction.agent.findMany({ where: { organizationId: id } })
        : [];
    for (const agent of agents) await restampPending(transaction, organization, agent);
    const after = describeOrganization(organization);
    const changes = listChanges(describeOrganization(stored), after);
    await record(transaction, actor, "organization_changed", { detail: { ...change, changes } });
    return after;
  });
  publish("access");
  publish("ladder");
  publish("recount");
  return settings;
}
