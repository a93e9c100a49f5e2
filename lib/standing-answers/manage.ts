import { type Actor, type MemberActor, requireRole } from "../access/actor";
import { findAgent } from "../access/agents";
import type { StandingAnswer } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import type { ManagementEvent } from "../platform/history-events";
import { isId, newId } from "../platform/ids";
import { parseInput } from "../platform/input/parse";
import { parseStored } from "../platform/json/parse";
import { stringifyJson } from "../platform/json/stringify";
import { isAdmitted } from "../settings/directory";
import { activeRules } from "./active";
import { warnOfOverlaps } from "./conflicts";
import { type RuleDefinition, readDefinition } from "./definition";
import { describeRule } from "./describe";
import { newRuleSchema, type PresentedRule, type SavedRule } from "./schema";

const MOST_RULES = 2000;

function statusOf({ revokedAt, expiresAt }: StandingAnswer): PresentedRule["status"] {
  if (revokedAt) return "revoked";
  return expiresAt && expiresAt <= now() ? "expired" : "active";
}

/** Newest first. */
export async function listRules(actor: Actor, id?: string): Promise<PresentedRule[]> {
  requireRole(actor, "viewer");
  const where = { organizationId: actor.organization.id, id };
  const rules = await db().standingAnswer.findMany({
    where,
    include: { agent: true },
    orderBy: { id: "desc" },
  });
  const counted = await db().$queryRaw<{ id: string; hits: number }[]>`
    SELECT "decidedById" AS id, count(*)::int AS hits FROM "Escalation"
    WHERE "decidedByType" = 'rule' AND NOT test
      AND "decidedById" = ANY(${rules.map((rule) => rule.id)}::uuid[])
    GROUP BY 1`;
  const hits = new Map(counted.map((row) => [row.id, row.hits]));
  return rules.flatMap((rule) => {
    const definition = parseStored<RuleDefinition>(rule.definition);
    if (!isAdmitted(actor, definition.restrictedTo ?? null)) return [];
    const { match = null, answer = null, instruction = null } = definition;
    return {
      id: rule.id,
      agent: rule.agent?.name ?? null,
      match,
      answer,
      instruction,
      repeatable: definition.repeatable ?? false,
      perDay: definition.perDay ?? null,
      sumPerDay: definition.sumPerDay ?? null,
      text: describeRule(definition),
      owner: rule.ownerName,
      status: statusOf(rule),
      hits: hits.get(rule.id) ?? 0,
      createdAt: rule.createdAt.toISOString(),
      expiresAt: rule.expiresAt?.toISOString() ?? null,
    };
  });
}

/** Each in words, by id, without the counting that a list does. */
export async function ruleTexts(member: MemberActor): Promise<Map<string, string>> {
  const rules = await db().standingAnswer.findMany({
    where: { organizationId: member.organization.id },
  });
  const texts = rules.flatMap(({ id, definition }): [string, string][] => {
    const parsed = parseStored<RuleDefinition>(definition);
    return isAdmitted(member, parsed.restrictedTo ?? null) ? [[id, describeRule(parsed)]] : [];
  });
  return new Map(texts);
}

/** Runs a change to one standing answer, and returns it as it then stands. */
async function changeRule(
  actor: MemberActor,
  id: string,
  event: ManagementEvent,
  write: (transaction: Transaction) => Promise<RuleDefinition | undefined>,
): Promise<PresentedRule> {
  await db().$transaction(async (transaction) => {
    const definition = await write(transaction);
    if (definition)
      await recordHistory(transaction, actor, event, { detail: { id, ...definition } });
  });
  publish("settings");
  const [rule] = await listRules(actor, id);
  return rule as PresentedRule;
}

async function lockRule(
  transaction: Transaction,
  actor: MemberActor,
  id: string,
): Promise<StandingAnswer> {
  const [rule] = isId(id)
    ? await transaction.$queryRaw<StandingAnswer[]>`SELECT * FROM "StandingAnswer"
        WHERE id = ${id}::uuid AND "organizationId" = ${actor.organization.id}::uuid FOR UPDATE`
    : [];
  if (!rule) throw new Problem("not_found", "There is no standing answer with that id.");
  return rule;
}

export async function createRule(actor: Actor, input: unknown): Promise<SavedRule> {
  requireRole(actor, "manager");
  const rule = parseInput(newRuleSchema, input);
  const definition = readDefinition(rule);
  if (rule.expiresAt && rule.expiresAt <= now())
    throw invalid("expiresAt", "This time has passed.");
  const agentId = rule.agent && (await findAgent(actor, rule.agent)).id;
  const organizationId = actor.organization.id;
  const id = newId();
  const warnings = warnOfOverlaps(definition, await activeRules(organizationId, agentId));
  const saved = await changeRule(actor, id, "standing_answer_created", async (transaction) => {
    if (
      (await transaction.standingAnswer.count({ where: { organizationId, revokedAt: null } })) >=
      MOST_RULES
    ) {
      throw new Problem(
        "conflict",
        `There are already ${MOST_RULES} standing answers. Revoke some.`,
      );
    }
    const owner = { ownerId: actor.id, ownerName: actor.name };
    const times = { createdAt: now(), expiresAt: rule.expiresAt };
    await transaction.standingAnswer.create({
      data: {
        id,
        organizationId,
        agentId,
        definition: stringifyJson(definition),
        ...owner,
        ...times,
      },
    });
    return definition;
  });
  return { ...saved, warnings };
}

export function revokeRule(actor: Actor, id: string): Promise<PresentedRule> {
  requireRole(actor, "manager");
  return changeRule(actor, id, "standing_answer_revoked", async (transaction) => {
    const rule = await lockRule(transaction, actor, id);
    if (rule.revokedAt) return undefined;
    await transaction.standingAnswer.update({ where: { id }, data: { revokedAt: now() } });
    return parseStored<RuleDefinition>(rule.definition);
  });
}

/** Teaches a standing answer one more way of asking its question. */
export async function addWording(
  actor: MemberActor,
  id: string,
  wording: unknown,
): Promise<PresentedRule> {
  requireRole(actor, "manager");
  return changeRule(actor, id, "standing_answer_changed", async (transaction) => {
    const { match, ...rest } = parseStored<RuleDefinition>(
      (await lockRule(transaction, actor, id)).definition,
    );
    if (!match || !("question" in match))
      throw invalid("", "This standing answer has no wordings.");
    const question = [...new Set([...match.question, wording])];
    const definition = readDefinition(
      parseInput(newRuleSchema, { ...rest, match: { ...match, question } }),
    );
    await transaction.standingAnswer.update({
      where: { id },
      data: { definition: stringifyJson(definition) },
    });
    return definition;
  });
}
