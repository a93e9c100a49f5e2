import { cachedUntilAccessChanges } from "../../access/cache";
import { now } from "../../clock";
import { db } from "../../db";
import type { StandingAnswer } from "../../generated/prisma/client";
import { parseStored } from "../../json/parse";
import { type Ask, matcherFor } from "../../policy/match";
import type { Definition } from "./definition";

export interface Rule
  extends Definition,
    Pick<StandingAnswer, "id" | "agentId" | "ownerName" | "expiresAt"> {
  matches: (ask: Ask) => boolean;
}

function compile({ id, agentId, ownerName, expiresAt, definition }: StandingAnswer): Rule {
  const parsed = parseStored<Definition>(definition);
  const matches = parsed.match ? matcherFor(parsed.match) : () => false;
  return { id, agentId, ownerName, expiresAt, ...parsed, matches };
}

const unrevoked = cachedUntilAccessChanges(async (organizationId: string) => {
  const where = { organizationId, revokedAt: null };
  return (await db().standingAnswer.findMany({ where, orderBy: { id: "asc" } })).map(compile);
});

/** The standing answers in force for one agent, oldest first. */
export async function activeRules(organizationId: string, agentId: string): Promise<Rule[]> {
  const at = now();
  return (await unrevoked(organizationId)).filter(
    (rule) => (rule.agentId ?? agentId) === agentId && !(rule.expiresAt && rule.expiresAt <= at),
  );
}
