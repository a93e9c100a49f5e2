import { cachedUntilSettingsChange } from "../access/cache";
import type { StandingAnswer } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db } from "../platform/db";
import { parseStored } from "../platform/json/parse";
import type { RuleDefinition } from "./definition";
import { compileMatch, type Matcher } from "./match";

export interface ActiveRule
  extends RuleDefinition,
    Pick<StandingAnswer, "id" | "agentId" | "ownerName" | "createdAt" | "expiresAt"> {
  findMismatches: Matcher;
}

export function compileDefinition({ match, answer }: RuleDefinition): Matcher {
  return match ? compileMatch(match, answer?.verdict) : () => undefined;
}

function compile(stored: StandingAnswer): ActiveRule {
  const { id, agentId, ownerName, createdAt, expiresAt } = stored;
  const definition = parseStored<RuleDefinition>(stored.definition);
  const findMismatches = compileDefinition(definition);
  return { id, agentId, ownerName, createdAt, expiresAt, ...definition, findMismatches };
}

// Reading wordings is slow, so a rule is compiled again only when it has changed.
const compiled = new Map<string, Map<string, { definition: string; rule: ActiveRule }>>();

const unrevoked = cachedUntilSettingsChange(async (organizationId: string) => {
  const where = { organizationId, revokedAt: null };
  const rows = await db().standingAnswer.findMany({ where, orderBy: { id: "asc" } });
  const before = compiled.get(organizationId);
  const entries = rows.map((row) => {
    const known = before?.get(row.id);
    const { definition } = row;
    return known?.definition === definition ? known : { definition, rule: compile(row) };
  });
  compiled.set(organizationId, new Map(entries.map((entry) => [entry.rule.id, entry])));
  return entries.map(({ rule }) => rule);
});

export function appliesTo(rule: Pick<ActiveRule, "agentId">, agentId?: string | null): boolean {
  return !rule.agentId || !agentId || rule.agentId === agentId;
}

/** The standing answers in force for one agent, or for any, oldest first. */
export async function activeRules(organizationId: string, agentId?: string): Promise<ActiveRule[]> {
  const at = now();
  return (await unrevoked(organizationId)).filter(
    (rule) => appliesTo(rule, agentId) && !(rule.expiresAt && rule.expiresAt <= at),
  );
}
