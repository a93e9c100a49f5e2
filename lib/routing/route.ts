import type { AgentActor } from "../access/actor";
import { channelsFor, closingDeliveries, toChannels, toPeople } from "../deliveries/audience";
import type { EscalationRow, EscalationState, EscalationWrite } from "../escalations/store/row";
import { hiddenMarkersIn } from "../evidence/markers";
import { Vault } from "../evidence/vault";
import { now } from "../platform/clock";
import type { NewDelivery } from "../platform/outbox";
import { type Directory, directoryOf } from "../settings/directory";
import {
  type Assignee,
  findAvailableAssignee,
  findRuleFor,
  firstMatch,
  type Routable,
  type Routed,
  restrictionOf,
  routingOf,
  suitsAnAgent,
} from "./match";
import type { LadderStep, Routing, RoutingRule } from "./schema";

// Whoever gets an item from an agent has this long before the first reminder, however old it is.
const GRACE_MS = 5 * 60_000;

/** The `step` of an escalation that tells no one. Reminders and ladders start at 0. */
export const NO_LADDER = -1;

/** What decides where one escalation goes. */
export interface RoutingContext {
  directory: Directory;
  routing: Routing;
  rule?: RoutingRule;
}

/** A new owner ends any claim or snooze. */
export function assignedTo(
  assignee?: Assignee,
): Pick<
  EscalationState,
  `assignee${"Type" | "Id" | "Name"}` | `claimed${"Until" | "From"}` | "snoozedUntil"
> {
  return {
    claimedUntil: null,
    claimedFrom: null,
    snoozedUntil: null,
    assigneeType: assignee?.type ?? null,
    assigneeId: assignee?.id ?? null,
    assigneeName: assignee?.name ?? null,
  };
}

export function ladderOf(row: EscalationRow, { rule, routing }: RoutingContext): LadderStep[] {
  if (rule?.ladder.length) return rule.ladder;
  // What is restricted reaches only channels that its own rule names.
  return routing.fallback.ladder.filter(({ type }) => type !== "channel" || !row.restrictedTo);
}

/** If all that its rule names have been removed, the usual ones hear, rather than no one. */
export function channelsOf(row: EscalationRow, { rule, directory }: RoutingContext): string[] {
  const named = rule?.channels;
  const allGone = named?.length && !directory.channels.some(({ id }) => named.includes(id));
  return channelsFor(row, directory, allGone ? null : named);
}

export function ownerOf(
  row: EscalationRow,
  { rule, routing, directory }: RoutingContext,
): Assignee | undefined {
  return (
    findAvailableAssignee(rule?.owner, directory, row.restrictedTo) ??
    findAvailableAssignee(routing.fallback.owner, directory, row.restrictedTo)
  );
}

/** Gives it to its owner among people, and tells them and its channels. */
export function handToPeople(
  row: EscalationRow,
  context: RoutingContext,
): { set: Partial<EscalationState>; outbox: NewDelivery[] } {
  const { directory } = context;
  const owner = ownerOf(row, context);
  const assignment = assignedTo(owner);
  if (row.test) return { set: assignment, outbox: [] };
  const assigned = owner || row.assigneeId ? { ...row, ...assignment } : row;
  const notified = channelsOf(assigned, context);
  const canClimb = directory.channels.length > 0 || ladderOf(row, context).length > 0;
  const firstStep =
    row.assigneeType === "agent"
      ? Math.max(row.dueAt.getTime(), now().getTime() + GRACE_MS)
      : row.dueAt;
  return {
    set: { notified, nextStepAt: canClimb ? new Date(firstStep) : null, ...assignment },
    outbox: [...toChannels(row, "raised", notified), ...toPeople(assigned, "raised", directory)],
  };
}

function specialistFor(
  row: EscalationRow,
  { rule, directory }: RoutingContext,
): Partial<EscalationRow> | undefined {
  const { specialist } = rule ?? {};
  const agent = specialist && directory.agents.find(({ id }) => id === specialist.id);
  if (!agent || agent.id === row.agentId || row.test || !suitsAnAgent(row)) return undefined;
  const nextStepAt = new Date(row.createdAt.getTime() + specialist.minutes * 60_000);
  return { ...assignedTo({ type: "agent", ...agent }), specialistId: agent.id, nextStepAt };
}

/** A label or a tool's name may hold a copy of a hidden value, and its rule must still apply. */
function withRealLabels(draft: EscalationRow): EscalationRow {
  const { tool, labels, sealed } = draft;
  if (!sealed || hiddenMarkersIn([tool, ...labels].join()).length === 0) return draft;
  return { ...draft, ...new Vault(sealed).unseal({ tool, labels }) };
}

/** What a new escalation copies from, and so inherits its restriction from. */
export interface RestrictionSource {
  /** The one that it supersedes. */
  predecessor?: Routed;
  /** The one whose call it quotes. */
  quoted?: Routed;
  /** Where it quotes a call that never became an approval: how that call was asked. */
  asked?: Pick<Routable, "gap" | "urgency">;
}

function routeBy(rule?: RoutingRule): Routed {
  return { routeId: rule?.id ?? null, restrictedTo: restrictionOf(rule), frozenRule: null };
}

/** The first rule that matches, unless that would open up what the escalation copies. */
export function chooseRoute(
  routing: Routing,
  draft: EscalationRow,
  source: RestrictionSource = {},
): Routed {
  const { predecessor, quoted, asked: { gap, urgency } = draft } = source;
  if (quoted?.restrictedTo) return quoted;
  const real = withRealLabels(draft);
  if (draft.tool !== null && (draft.kind === "alert" || draft.kind === "record")) {
    const call = { ...real, kind: "approval", gap: gap ?? "authority", urgency } as const;
    const rule = firstMatch(routing.rules, call);
    if (rule?.restricted) return routeBy(rule);
  }
  const matched = firstMatch(routing.rules, real);
  if (matched?.restricted) return routeBy(matched);
  // Asking again, perhaps without the label that restricted it, must not open it up.
  if (predecessor?.restrictedTo) return predecessor;
  return draft.restrictedTo ? draft : routeBy(matched);
}

/** Routes a new escalation by the organization's rules. Nothing in the request names a reviewer. */
export async function routeEscalation(
  agent: AgentActor,
  draft: EscalationRow,
  source?: RestrictionSource,
): Promise<EscalationWrite> {
  const directory = await directoryOf(agent.organizationId);
  const routing = routingOf(agent.organization);
  const chosen = chooseRoute(routing, draft, source);
  const { restrictedTo, frozenRule } = chosen;
  const rule = findRuleFor(routing, chosen);
  const route = rule && {
    routeId: rule.id,
    routedBy: rule.name,
    runbook: rule.runbook,
    frozenRule,
  };
  const row = restrictedTo || route ? { ...draft, ...route, restrictedTo } : draft;
  if (row.status !== "pending") {
    return {
      row,
      outbox: row.status === "decided" ? closingDeliveries(row, "decided", directory) : [],
    };
  }
  const context = { directory, routing, rule };
  const withSpecialist = specialistFor(row, context);
  if (withSpecialist) return { row: { ...row, ...withSpecialist }, outbox: [] };
  const { set, outbox } = handToPeople(row, context);
  // With no owner, channel or ladder, the draft is right as it is, and copying a row is slow.
  return { row: set.assigneeId || set.nextStepAt ? { ...row, ...set } : row, outbox };
}

export async function readRoutingContext(
  organization: { id: string; routing: unknown },
  row: EscalationRow,
): Promise<RoutingContext> {
  const routing = routingOf(organization);
  return {
    directory: await directoryOf(organization.id),
    routing,
    rule: findRuleFor(routing, row),
  };
}
