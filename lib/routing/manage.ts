import { z } from "zod";
import { type MemberActor, requireRole } from "../access/actor";
import { idField } from "../access/fields";
import { db } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { newId } from "../platform/ids";
import { parseInput } from "../platform/input/parse";
import { refuseIfStale, type Seen } from "../platform/input/rebase";
import { type Directory, isAdmitted, readDirectory } from "../settings/directory";
import { saveOrganizationSettings } from "../settings/save";
import { applyRoutingToPending } from "./apply-to-pending";
import { routingOf } from "./match";
import {
  type DraftRule,
  type Fallback,
  fallbackSchema,
  MOST_RULES,
  type Routing,
  type RoutingRule,
  routingRuleSchema,
} from "./schema";
import { listNamed } from "./uses";

type Reference = { type: "user" | "team" | "agent" | "channel"; id: string };

/** What `stored` names may have been removed since, which must not keep the rest from being saved. */
function checkReferences(
  directory: Directory,
  references: (Reference | null)[],
  stored?: Fallback,
): void {
  const excused = stored ? listNamed(stored) : [];
  const shared = directory.channels.filter(({ isShared }) => isShared);
  const known = {
    user: directory.members,
    team: directory.teams,
    agent: directory.agents,
    channel: shared,
  };
  for (const reference of references) {
    if (!reference || excused.includes(reference.id)) continue;
    if (known[reference.type].some(({ id }) => id === reference.id)) continue;
    throw new Problem(
      "not_found",
      `A ${reference.type === "user" ? "member" : reference.type} named here no longer exists.`,
    );
  }
}

function refuseBlindSteps(
  { members, teams }: Directory,
  { ladder }: DraftRule,
  team: string,
): void {
  const admitted = members.filter((member) => isAdmitted(member, team));
  for (const step of ladder) {
    const named = [...members, ...teams].find(({ id }) => id === step.id);
    const sees = admitted.some(({ id, teamIds }) => id === step.id || teamIds.includes(step.id));
    if (!named || sees || step.id === team) continue;
    const message = `${named.name} may not see what this rule restricts, so that step would never be taken.`;
    throw invalid("ladder", message);
  }
}

export function readRule(directory: Directory, routing: Routing, input: unknown): DraftRule {
  const rule = parseInput(routingRuleSchema, input);
  const channels = (rule.channels ?? []).map((id) => ({ type: "channel" as const, id }));
  checkReferences(
    directory,
    [
      rule.owner,
      rule.specialist && { type: "agent", id: rule.specialist.id },
      ...channels,
      ...rule.ladder,
    ],
    routing.rules.find(({ id }) => id === rule.id),
  );
  if (!rule.restricted) return rule;
  if (rule.owner?.type !== "team")
    throw invalid("owner", "Only a rule that assigns to a team can restrict.");
  refuseBlindSteps(directory, rule, rule.owner.id);
  return rule;
}

/** Rules go by name, so that a move does not read as an edit of each rule that it passes. */
function describeForAudit({ rules, ...rest }: Routing): object {
  const named = rules.map(({ id, name, ...rule }) => [`${name} (${id.slice(-4)})`, rule]);
  return { ...rest, order: rules.map(({ name }) => name), rules: Object.fromEntries(named) };
}

async function changeRouting(
  actor: MemberActor,
  detail: object,
  change: (routing: Routing) => Partial<Routing>,
): Promise<void> {
  await saveOrganizationSettings(actor, "routing_changed", {
    prepare(stored) {
      const routing = routingOf(stored);
      return { columns: { routing: { ...routing, ...change(routing) } }, detail };
    },
    describe: (organization) => describeForAudit(routingOf(organization)),
    followUp: (transaction, saved, before) =>
      applyRoutingToPending(transaction, saved.id, routingOf(before), routingOf(saved)),
  });
  publish("ladder");
}

function placeOf(rules: RoutingRule[], id: string): number {
  const place = rules.findIndex((rule) => rule.id === id);
  if (place === -1) throw new Problem("not_found", "That rule no longer exists.");
  return place;
}

/**
 * A new rule goes last. Returns its id. What is already raised keeps its route. A rule's parts
 * depend on each other, so `seen` is the whole rule.
 */
export async function saveRoutingRule(
  actor: MemberActor,
  input: unknown,
  seen?: Seen,
): Promise<string> {
  requireRole(actor, "manager");
  const { id } = actor.organization;
  const routing = routingOf(await db().organization.findUniqueOrThrow({ where: { id } }));
  const draft = readRule(await readDirectory(id), routing, input);
  const rule = { ...draft, id: draft.id ?? newId() };
  await changeRouting(actor, { saved: rule }, ({ rules }) => {
    if (draft.id) {
      const place = placeOf(rules, rule.id);
      if (seen) refuseIfStale(rule, seen, rules[place]);
      return { rules: rules.with(place, rule) };
    }
    if (rules.length >= MOST_RULES)
      throw new Problem("conflict", `There are already ${MOST_RULES} rules.`);
    return { rules: [...rules, rule] };
  });
  return rule.id;
}

const rearrangement = z.object({ id: idField, to: z.enum(["earlier", "later", "removed"]) });

/** What a move does depends on the other rules, so `seen` is all of them. */
export async function rearrangeRoutingRule(
  actor: MemberActor,
  input: unknown,
  seen?: Seen,
): Promise<void> {
  requireRole(actor, "manager");
  const { id, to } = parseInput(rearrangement, input);
  await changeRouting(actor, { id, to }, ({ rules }) => {
    const place = placeOf(rules, id);
    const others = rules.toSpliced(place, 1);
    const newPlace = Math.max(0, place + (to === "later" ? 1 : -1));
    const rearranged =
      to === "removed" ? others : others.toSpliced(newPlace, 0, ...rules.slice(place, place + 1));
    if (seen) refuseIfStale(rearranged, seen, rules);
    return { rules: rearranged };
  });
}

export async function saveFallback(actor: MemberActor, input: unknown, seen?: Seen): Promise<void> {
  requireRole(actor, "manager");
  const fallback = parseInput(fallbackSchema, input);
  const directory = await readDirectory(actor.organization.id);
  await changeRouting(actor, { fallback }, (stored) => {
    checkReferences(directory, [fallback.owner, ...fallback.ladder], stored.fallback);
    if (seen) refuseIfStale(fallback, seen, stored.fallback);
    return { fallback };
  });
}
