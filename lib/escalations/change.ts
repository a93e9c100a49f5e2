import { setImmediate } from "node:timers/promises";
import { type Actor, type AgentActor, requireAgent } from "../access/actor";
import { closingDeliveries } from "../deliveries/audience";
import { now } from "../platform/clock";
import { isProblem, Problem } from "../platform/errors";
import { type Author, SYSTEM } from "../platform/history";
import type { TimelineEvent } from "../platform/history-events";
import { isId } from "../platform/ids";
import { directoryOf, isAdmitted } from "../settings/directory";
import { announce } from "./announce";
import { awaitedRows } from "./store/awaited";
import { readRow } from "./store/read";
import type { Row, State, Write } from "./store/row";
import { type Update, updateRow } from "./store/update";

/** What a change brings about beside its own row, and beside the deliveries that any closing causes. */
export type Consequences = Partial<Omit<Write, "row">>;

export interface Change extends Consequences {
  /** Its name in the history. */
  event: TimelineEvent;
  detail?: object;
  set: Partial<State>;
}

export async function updateFor(
  before: Row,
  { set, outbox = [], ...change }: Change,
  author: Author,
): Promise<Update> {
  const row = { ...before, ...set, version: before.version + 1 };
  const { status } = row;
  const closes = before.status === "pending" && status !== "pending" && status !== "recorded";
  const closing = closes
    ? closingDeliveries(row, status, await directoryOf(row.organizationId))
    : [];
  return { row, author, outbox: [...outbox, ...closing], ...change };
}

/** The changed row, or nothing if another change came first. */
export async function applyChange(
  row: Row,
  change: Change,
  author: Author,
): Promise<Row | undefined> {
  const update = await updateFor(row, change, author);
  if (!(await updateRow(update))) return undefined;
  announce(update.row);
  return update.row;
}

export function isDue({ expiresAt }: Pick<Row, "expiresAt">): boolean {
  return expiresAt !== null && expiresAt <= now();
}

/** Reads a row, expiring it first if it is due, so that no one ever acts on one that is. */
export async function currentRow(id: string): Promise<Row | undefined> {
  const row = await readRow(id);
  if (row?.status !== "pending" || !isDue(row)) return row;
  const expiry: Change = { event: "expired", set: { status: "expired", closedAt: now() } };
  return (await applyChange(row, expiry, SYSTEM)) ?? currentRow(id);
}

/** The same test as `visibleTo`. */
function maySee(actor: Actor, row: Row): boolean {
  if (actor.type === "agent")
    return (
      (row.agentId === actor.id || (!actor.fleet && row.assigneeId === actor.id)) &&
      row.test === actor.test
    );
  return row.organizationId === actor.organization.id && isAdmitted(actor, row.restrictedTo);
}

/** For what only the agent that raised it may do, and not one that it was routed to. */
export function requireRaiser(actor: Actor, row: Row): asserts actor is AgentActor {
  requireAgent(actor);
  if (actor.id !== row.agentId)
    throw new Problem("forbidden", "Only the agent that raised this can do that.");
}

/** For withdrawing and superseding. */
export function requireOwnAsk(actor: Actor, row: Row): asserts actor is AgentActor {
  requireRaiser(actor, row);
  if (row.origin)
    throw new Problem("forbidden", "A check raised this alert. Only a person closes it.");
}

export function seenBy(actor: Actor, row: Row | undefined): Row {
  if (!row || !maySee(actor, row)) {
    throw new Problem("not_found", "You have no escalation with that id.");
  }
  return row;
}

export async function findEscalation(actor: Actor, id: string): Promise<Row> {
  return seenBy(actor, isId(id) ? await currentRow(id.toLowerCase()) : undefined);
}

type Decide = (row: Row) => Change | undefined | Promise<Change | undefined>;

/** Spares a waiting agent the time of one read. A refusal counts only once the row has been read. */
async function changeAwaited(actor: Actor, row: Row, decide: Decide): Promise<Row | undefined> {
  if (!maySee(actor, row) || isDue(row)) return undefined;
  try {
    const change = await decide(row);
    return change && (await applyChange(row, change, actor));
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}

/**
 * Every change of state: read the row, decide, and write only over the version that was read.
 * Whoever loses a race decides again on what the winner left. `decide` may change nothing.
 */
export async function changeEscalation(actor: Actor, id: string, decide: Decide): Promise<Row> {
  const awaited = awaitedRows().get(id);
  const atOnce = awaited && (await changeAwaited(actor, awaited, decide));
  // After a turn of the event loop, so that the waiting agent's reply leaves first.
  if (atOnce) return setImmediate(atOnce);
  for (;;) {
    const row = await findEscalation(actor, id);
    const change = await decide(row);
    const changed = change ? await applyChange(row, change, actor) : row;
    if (changed) return changed;
  }
}
