import type { Actor } from "../access/actor";
import { lockOrganization } from "../access/organizations";
import type { Agent, Organization, Prisma } from "../generated/prisma/client";
import { db, type Statement, type Transaction } from "../platform/db";
import { publish } from "../platform/events/publish";
import { historyStatement, recordHistory } from "../platform/history";
import { listChanges } from "../platform/history-changes";
import type { ManagementEvent } from "../platform/history-events";
import type { LimitName, Limits } from "./limits";

// Every write of an organization's or an agent's settings is in this file.

/** Work that must commit together with a change. Folders above this one supply it. */
export type FollowUp<Saved> = (
  transaction: Transaction,
  saved: Saved,
  before: Saved,
) => Promise<void>;

export interface AgentInOrganization {
  organization: Organization;
  agent: Agent;
}

interface SettingsChange<Saved, Columns> {
  /** Runs under the lock. Returns the columns to write, and what the audit log says was asked for. */
  prepare(stored: Saved): { columns: Columns; detail: object };
  /** The settings that the audit log compares before and after. */
  describe(saved: Saved): object;
  followUp?: FollowUp<Saved>;
}

/** Locks, saves, records history and announces. The caller has checked the actor's role. */
export async function saveOrganizationSettings(
  actor: Actor,
  event: ManagementEvent,
  { prepare, describe, followUp }: SettingsChange<Organization, Prisma.OrganizationUpdateInput>,
): Promise<Organization> {
  const { id } = actor.organization;
  const organization = await db().$transaction(async (transaction) => {
    const stored = await lockOrganization(transaction, id);
    const { columns, detail } = prepare(stored);
    const saved = await transaction.organization.update({ where: { id }, data: columns });
    await followUp?.(transaction, saved, stored);
    const changes = listChanges(describe(stored), describe(saved));
    await recordHistory(transaction, actor, event, { detail: { ...detail, changes } });
    return saved;
  });
  publish("settings");
  return organization;
}

/** The same for an agent. It takes the organization's lock, since its settings build on those. */
export async function saveAgentSettings(
  actor: Actor,
  id: string,
  { prepare, describe, followUp }: SettingsChange<AgentInOrganization, Prisma.AgentUpdateInput>,
): Promise<AgentInOrganization> {
  const result = await db().$transaction(async (transaction) => {
    const organization = await lockOrganization(transaction, actor.organization.id);
    const agent = await transaction.agent.findUniqueOrThrow({ where: { id } });
    const stored = { organization, agent };
    const { columns, detail } = prepare(stored);
    const updated = await transaction.agent.update({ where: { id }, data: columns });
    const saved = { organization, agent: updated };
    await followUp?.(transaction, saved, stored);
    const changes = listChanges(describe(stored), describe(saved));
    await recordHistory(transaction, actor, "agent_changed", {
      detail: { name: agent.name, ...detail, changes },
    });
    return saved;
  });
  publish("settings");
  publish(`organization:${actor.organization.id}`);
  return result;
}

const SET_LIMIT = `UPDATE "Agent" SET limits = limits || $2::jsonb WHERE id = $1`;

/**
 * Sets one limit as part of the decision that resumes an agent, whose transaction is not Prisma's.
 * Nothing is announced, because the gate reads limits from the database at each call.
 */
export function statementsToSetLimit(
  actor: Actor,
  agent: Agent,
  name: LimitName,
  limit: number,
): Statement[] {
  const limits = { [name]: limit };
  const changes = listChanges({ limits: { [name]: (agent.limits as Limits)[name] } }, { limits });
  return [
    { text: SET_LIMIT, values: [agent.id, JSON.stringify(limits)] },
    historyStatement(actor, "agent_changed", { detail: { name: agent.name, limits, changes } }),
  ];
}
