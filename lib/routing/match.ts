import type { Escalation } from "../generated/prisma/client";
import { sameWords } from "../platform/text";
import { type Directory, isAdmitted, isAvailable, type Named } from "../settings/directory";
import type { Owner, RouteMatch, Routing, RoutingRule } from "./schema";

export type Routable = Pick<Escalation, "kind" | "gap" | "urgency" | "tool" | "labels"> & {
  agentName: string;
};

export type Assignee = Named & { type: "user" | "team" | "agent" };

export function routingOf(organization: { routing: unknown }): Routing {
  return {
    rules: [],
    fallback: { owner: null, ladder: [] },
    ...(organization.routing as Partial<Routing>),
  };
}

function isAmong(wanted: string[], value: string | null): boolean {
  return (
    wanted.length === 0 ||
    (value !== null && wanted.some((one) => one === value || sameWords(one, value)))
  );
}

const unspaced = (label: string): string => label.replace(/ ?= ?/, "=");

export function matchesRoute(match: RouteMatch, escalation: Routable): boolean {
  return (
    (match.agents.length === 0 || match.agents.includes(escalation.agentName)) &&
    isAmong(match.kinds, escalation.kind) &&
    isAmong(match.gaps, escalation.gap) &&
    isAmong(match.urgencies, escalation.urgency) &&
    isAmong(match.tools, escalation.tool) &&
    match.labels.every((wanted) =>
      escalation.labels.some((label) => sameWords(unspaced(label), unspaced(wanted))),
    )
  );
}

export function firstMatch<Rule extends Pick<RoutingRule, "match">>(
  rules: Rule[],
  escalation: Routable,
): Rule | undefined {
  return rules.find(({ match }) => matchesRoute(match, escalation));
}

/** The team to which a rule restricts what it routes. */
export function restrictionOf(rule?: RoutingRule): string | null {
  return (rule?.restricted && rule.owner?.id) || null;
}

export type Routed = Pick<Escalation, "routeId" | "restrictedTo" | "frozenRule">;

/** What waits follows its rule through edits, but a restricted item never to another team's channels. */
export function findRuleFor({ rules }: Routing, row: Routed): RoutingRule | undefined {
  const rule = rules.find(({ id }) => id === row.routeId);
  if (rule && (!row.restrictedTo || restrictionOf(rule) === row.restrictedTo)) return rule;
  return row.frozenRule ? (JSON.parse(row.frozenRule) as RoutingRule) : undefined;
}

/** The owner by name, if someone there can see the escalation and is around to answer it. */
export function findAvailableAssignee(
  owner: Owner | null | undefined,
  directory: Directory,
  restrictedTo: string | null,
): Assignee | undefined {
  if (!owner) return undefined;
  const able = directory.members.filter(
    (member) => isAvailable(member) && isAdmitted(member, restrictedTo),
  );
  const candidates =
    owner.type === "user"
      ? able
      : directory.teams.filter(({ id }) => able.some(({ teamIds }) => teamIds.includes(id)));
  const found = candidates.find(({ id }) => id === owner.id);
  return found && { type: owner.type, id: found.id, name: found.name };
}

/** Only what takes knowledge or skill goes to an agent. Authority stays with people. */
export function suitsAnAgent({ kind, gap }: Pick<Routable, "kind" | "gap">): boolean {
  return (kind === "question" || kind === "blocker") && (gap === "domain" || gap === "capability");
}
