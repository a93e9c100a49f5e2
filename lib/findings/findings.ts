import { setImmediate } from "node:timers/promises";
import { type Actor, type MemberActor, requireRole } from "../access/actor";
import { findAgent } from "../access/agents";
import { hasRole } from "../access/roles";
import type { SettledFinding } from "../generated/prisma/client";
import { countEscalationsMatching } from "../insights/aggregate";
import { findCurrentGroupId } from "../insights/grouping/current-group";
import { DAY_MS, now } from "../platform/clock";
import { db } from "../platform/db";
import { parseInput } from "../platform/input/parse";
import { parseStored } from "../platform/json/parse";
import { isAdmitted } from "../settings/directory";
import { windowStart } from "../settings/thresholds";
import { type FindingCandidate, FindingContext } from "./context";
import { measureEffect } from "./effect";
import { findAgreements } from "./from-agreement";
import { findLongPending, findRepeats } from "./from-flags";
import { findHabits } from "./from-habits";
import { findRejections } from "./from-rejections";
import { type FindingSnapshot, FixesInForce } from "./in-force";
import { joinOverlaps } from "./join-overlaps";
import { type DetectedFinding, type Finding, type FindingState, findingsQuery } from "./schema";

/** Everything that holds now, settled or not, dearest first. */
export async function collectFindings(
  member: MemberActor,
  agent?: string,
): Promise<FindingCandidate[]> {
  const context = await FindingContext.start(member, agent);
  const [repeats, ...others] = await Promise.all([
    findRepeats(context),
    findAgreements(context, "should_have_acted"),
    findAgreements(context, "rubber_stamping"),
    findRejections(context),
    findLongPending(context),
    findHabits(context),
  ]);
  const cost = ({ waitingSeconds, reviewSeconds }: DetectedFinding): number =>
    waitingSeconds + reviewSeconds;
  return joinOverlaps(repeats, others.flat()).sort((left, right) => cost(right) - cost(left));
}

export function presentFinding({ samples, groups, ...found }: FindingCandidate): DetectedFinding {
  return found;
}

interface Settlement {
  found: FindingSnapshot;
  state: FindingState;
  by: string;
  at: Date;
}

async function readSettlement({ state, finding, byName, at }: SettledFinding): Promise<Settlement> {
  const found = parseStored<FindingSnapshot>(finding);
  if (found.items.group) found.items.group = await findCurrentGroupId(found.items.group);
  // One that an earlier release dismissed has no draft.
  if (found.fix.type === "standing_answer" && !found.fix.draft) {
    found.fix = { type: "write_answer", from: found.fix.from };
  }
  return { found, state: state as FindingState, by: byName, at };
}

/** A settled finding keeps its title and its draft, which may come from restricted escalations. */
async function isVisible(member: MemberActor, { items, fix }: DetectedFinding): Promise<boolean> {
  const { group, tool } = items;
  if (hasRole(member.role, "manager") || !(group || tool)) return true;
  if (fix.type === "standing_answer" && !isAdmitted(member, fix.draft.restrictedTo ?? null))
    return false;
  return (await countEscalationsMatching(member, { group, tool })) > 0;
}

/** Waiting is about the present: setting it aside covers what waited then, and only for a day. */
function covers({ found: settled, at }: Settlement, found: DetectedFinding): boolean {
  if (settled.id !== found.id) return false;
  if (found.flag !== "long_pending") return true;
  return found.count <= settled.count && now().getTime() - at.getTime() < DAY_MS;
}

async function presentSettled(member: MemberActor, settlement: Settlement): Promise<Finding> {
  const {
    found: { ruleId, ...found },
    state,
    by,
    at,
  } = settlement;
  const effect = state === "fixed" ? await measureEffect(member, found, at) : null;
  return { ...found, state, settled: { by, at: at.toISOString() }, effect };
}

/** The manager's to-do list, dearest first. What was settled returns if it outlasts one window. */
export async function listFindings(
  actor: Actor,
  query: unknown,
): Promise<{ items: Finding[]; next: null }> {
  requireRole(actor, "viewer");
  const { agent, state } = parseInput(findingsQuery, query);
  if (agent) await findAgent(actor, agent);
  const { organization } = actor;
  const [stored, fixes, candidates] = await Promise.all([
    db().settledFinding.findMany({
      where: { organizationId: organization.id, at: { gte: windowStart(organization, now()) } },
    }),
    FixesInForce.read(actor),
    state === "dismissed" ? [] : collectFindings(actor, agent),
  ]);
  const marked = (await Promise.all(stored.map(readSettlement))).filter(
    (one) => one.state === "dismissed" || fixes.holds(one.found),
  );

  const items: Finding[] = [];
  const settlements = [...marked];
  for (const candidate of candidates) {
    if (marked.some((one) => covers(one, candidate))) continue;
    // Each may try thousands of rules, and agents are served from this thread too.
    await setImmediate();
    const [found, rule] = [presentFinding(candidate), fixes.findDecidingRule(candidate.samples)];
    if (rule) settlements.push({ found, state: "fixed", by: rule.ownerName, at: rule.createdAt });
    else if (state === "open") items.push({ ...found, state, settled: null, effect: null });
  }
  for (const one of settlements.sort((left, right) => Number(right.at) - Number(left.at))) {
    if (one.state !== state || !(await isVisible(actor, one.found))) continue;
    items.push(await presentSettled(actor, one));
  }
  return { items: items.filter((finding) => !agent || finding.agent === agent), next: null };
}
