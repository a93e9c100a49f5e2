import { z } from "zod";
import { type MemberActor, requireRole } from "../../access/actor";
import { idField } from "../../access/fields";
import { lockOrganization } from "../../access/organizations";
import { db } from "../../db";
import { invalid, Problem } from "../../errors";
import { publish } from "../../events/publish";
import { record } from "../../history";
import { newId } from "../../ids";
import { parseInput } from "../../input/parse";
import { refuseIfStale, type Seen } from "../../input/rebase";
import { type Directory, readDirectory } from "../directory";
import { routingOf } from "./match";
import {
  type DraftRule,
  fallbackSchema,
  MOST_RULES,
  type Routing,
  type RoutingRule,
  routingRuleSchema,
} from "./schema";

type Reference = { type: "user" | "team" | "agent" | "channel"; id: string };

function checkReferences(directory: Directory, references: (Reference | null)[]): void {
  const shared = directory.channels.filter(({ type, agentId }) => type !== "email" && !agentId);
  const known = {
    user: directory.members,
    team: directory.teams,
    agent: directory.agents,
    channel: shared,
  };
  for (const reference of references) {
    if (!reference || known[reference.type].some(({ id }) => id === reference.id)) continue;
    throw new Problem(
      "not_found",
      `A ${reference.type === "user" ? "member" : reference.type} named here no longer exists.`,
    );
  }
}

export function readRule(directory: Directory, input: unknown): DraftRule {
  const rule = parseInput(routingRuleSchema, input);
  const channels = (rule.channels ?? []).map((id) => ({ type: "channel" as const, id }));
  checkReferences(directory, [
    rule.owner,
    rule.specialist && { type: "agent", id: rule.specialist.id },
    ...channels,
    ...rule.ladder,
  ]);
  if (rule.restricted && rule.owner?.type !== "team")
    throw invalid("owner", "Only a rule that assigns to a team can restrict.");
  return rule;
}

async function changeRouting(
  actor: MemberActor,
  detail: object,
  change: (routing: Routing) => Partial<Routing>,
): Promise<void> {
  const { id } = actor.organization;
  await db().$transaction(async (transaction) => {
    const before = routingOf(await lockOrganization(transaction, id));
    await transaction.organization.update({
      where: { id },
      data: { routing: { ...before, ...change(before) } },
    });
    // What already waits may have had no ladder to climb until now.
    await transaction.$executeRaw`
      UPDATE "Escalation" SET "nextStepAt" = "dueAt", version = version + 1
      WHERE "organizationId" = ${id}::uuid AND status = 'pending' AND NOT test AND "nextStepAt" IS NULL AND step = 0`;
    await record(transaction, actor, "routing_changed", { detail });
  });
  publish("access");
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
  const draft = readRule(await readDirectory(actor.organization.id), input);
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
  checkReferences(await readDirectory(actor.organization.id), [fallback.owner, ...fallback.ladder]);
  await changeRouting(actor, { fallback }, (stored) => {
    if (seen) refuseIfStale(fallback, seen, stored.fallback);
    return { fallback };
  });
}
