import { z } from "zod";
import { type Actor, type MemberActor, requireRole } from "../../access/actor";
import { findAgent } from "../../access/agents";
import { hasRole } from "../../access/roles";
import { now } from "../../clock";
import { db } from "../../db";
import { Problem } from "../../errors";
import { type Filter, filterFields } from "../../escalations/schema/filter";
import { publish } from "../../events/publish";
import { Prisma, type SettledFinding } from "../../generated/prisma/client";
import { record } from "../../history";
import { oneOf } from "../../input/fields";
import { parseInput } from "../../input/parse";
import { thresholdsOf, windowStart } from "../../policy/thresholds";
import { storable } from "../../text";
import { rowsSince } from "../ledger/ledger";
import { Measurer } from "../measure";
import { Picked } from "../metrics/activity";
import { agreements } from "./from-agreement";
import { longPending, repeats } from "./from-flags";
import { habits } from "./from-habits";
import {
  FINDING_STATES,
  type Finding,
  type FindingState,
  type Found,
  findingsQuery,
} from "./schema";

const DAY_MS = 86_400_000;

async function findAll(member: MemberActor, agent?: string): Promise<Found[]> {
  const { organization } = member;
  const from = windowStart(organization, now());
  const all = new Picked(await rowsSince(member, from)).where({ agent });
  const recent = all.where({ from, only: "for_people" });
  const found = await Promise.all([
    repeats(recent, organization),
    agreements(recent, organization),
    longPending(all),
    habits(recent),
  ]);
  const cost = ({ waitingSeconds, reviewSeconds }: Found): number => waitingSeconds + reviewSeconds;
  return found.flat().sort((left, right) => cost(right) - cost(left));
}

/** How many like these reached people in the window before the fix, and how many since. */
async function effectOf(
  measurer: Measurer,
  found: Found,
  fixedAt: Date,
): Promise<Finding["effect"]> {
  const { organization } = measurer.actor;
  // The flag itself can lift while the escalations go on coming.
  const { flag, from, ...alike } = parseInput(z.object(filterFields), found.items);
  const filter: Filter = {
    ...alike,
    ...(flag === "long_pending" && { only: "past_target" }),
    from: windowStart(organization, fixedAt),
  };
  const counts = await measurer.total<{ before: number; after: number; first: Date | null }>(
    filter,
    {
      before: measurer.count({ to: fixedAt }),
      after: measurer.count({ from: fixedAt }),
      first: Prisma.sql`min(e."createdAt")`,
    },
  );
  const daysBefore = Math.max(
    1,
    (fixedAt.getTime() - (counts.first ?? fixedAt).getTime()) / DAY_MS,
  );
  const before = {
    count: counts.before,
    days: Math.min(daysBefore, thresholdsOf(organization).windowDays),
  };
  const after = { count: counts.after, days: (now().getTime() - fixedAt.getTime()) / DAY_MS };
  return {
    before,
    after,
    fell: after.days < 1 ? null : after.count / after.days < before.count / before.days,
  };
}

/** A settled finding keeps its title, which may be that of a restricted escalation. */
async function isVisible(measurer: Measurer, { items: { group, tool } }: Found): Promise<boolean> {
  const { actor } = measurer;
  if ((actor.type === "user" && hasRole(actor.role, "manager")) || !(group || tool)) return true;
  return (
    (await measurer.total<{ count: number }>({ group, tool }, { count: measurer.count() })).count >
    0
  );
}

/** Waiting is about the present: setting it aside covers what waited then, and only for a day. */
function covers({ id, finding, at }: SettledFinding, found: Found): boolean {
  if (id !== found.id) return false;
  if (found.flag !== "long_pending") return true;
  return (
    found.count <= (JSON.parse(finding) as Found).count && now().getTime() - at.getTime() < DAY_MS
  );
}

async function presentSettled(
  measurer: Measurer,
  { state, finding, byName, at }: SettledFinding,
): Promise<Finding> {
  const found: Found = JSON.parse(finding);
  const effect = state === "fixed" ? await effectOf(measurer, found, at) : null;
  return {
    ...found,
    state: state as FindingState,
    settled: { by: byName, at: at.toISOString() },
    effect,
  };
}

/** The manager's to-do list, dearest first. What was settled returns if it outlasts one window. */
export async function listFindings(
  actor: Actor,
  query: unknown,
): Promise<{ items: Finding[]; next: null }> {
  requireRole(actor, "viewer");
  const { agent, state } = parseInput(findingsQuery, query);
  if (agent) await findAgent(actor, agent);
  const measurer = new Measurer(actor);
  const settled = await db().settledFinding.findMany({
    where: {
      organizationId: actor.organization.id,
      at: { gte: windowStart(actor.organization, now()) },
    },
    orderBy: { at: "desc" },
  });
  const items: Finding[] = [];
  if (state === "open") {
    const open = (await findAll(actor, agent)).filter(
      (found) => !settled.some((one) => covers(one, found)),
    );
    items.push(...open.map((found) => ({ ...found, state, settled: null, effect: null })));
  }
  for (const one of settled.filter((candidate) => candidate.state === state)) {
    if (await isVisible(measurer, JSON.parse(one.finding)))
      items.push(await presentSettled(measurer, one));
  }
  return { items: items.filter((finding) => !agent || finding.agent === agent), next: null };
}

const settlement = z.object({
  id: z.string().max(1000).transform(storable),
  state: oneOf(FINDING_STATES),
});

/** Marks a finding fixed or dismissed, keeping it as it was found, or opens it again. */
export async function settleFinding(actor: MemberActor, input: unknown): Promise<void> {
  requireRole(actor, "manager");
  const { id, state } = parseInput(settlement, input);
  const organizationId = actor.organization.id;
  const found = state === "open" ? undefined : (await findAll(actor)).find((one) => one.id === id);
  await db().$transaction(async (transaction) => {
    const { count } = await transaction.settledFinding.deleteMany({
      where: { organizationId, id },
    });
    if (!found && (state !== "open" || count === 0))
      throw new Problem("not_found", "That finding is gone.");
    if (found) {
      const data = {
        organizationId,
        id,
        state,
        finding: JSON.stringify(found),
        byName: actor.name,
        at: now(),
      };
      await transaction.settledFinding.createMany({ data, skipDuplicates: true });
    }
    await record(transaction, actor, `finding_${state}`, { detail: { id } });
  });
  publish(`organization:${organizationId}`);
}
