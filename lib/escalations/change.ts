import type { Actor } from "../access/actor";
import { now } from "../clock";
import { Problem } from "../errors";
import { type Author, SYSTEM } from "../history";
import { isId } from "../ids";
import { announce } from "./announce";
import { readRow } from "./store/read";
import type { Row, State } from "./store/row";
import { type Update, updateRow } from "./store/update";

export interface Change {
  /** Its name in the history. */
  event: string;
  set: Partial<State>;
}

export function updateFor(row: Row, { event, set }: Change, author: Author): Update {
  return { row: { ...row, ...set, version: row.version + 1 }, event, author };
}

/** The changed row, or nothing if another change came first. */
async function apply(row: Row, change: Change, author: Author): Promise<Row | undefined> {
  const update = updateFor(row, change, author);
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
  return (await apply(row, expiry, SYSTEM)) ?? currentRow(id);
}

function maySee(actor: Actor, row: Row): boolean {
  if (actor.type === "user") return row.organizationId === actor.organization.id;
  return row.agentId === actor.id && row.test === actor.test;
}

export async function findEscalation(actor: Actor, id: string): Promise<Row> {
  const row = isId(id) ? await currentRow(id.toLowerCase()) : undefined;
  if (!row || !maySee(actor, row)) {
    throw new Problem("not_found", "You have no escalation with that id.");
  }
  return row;
}

/**
 * Every change of state: read the row, decide, and write only over the version that was read.
 * Whoever loses a race decides again on what the winner left. `decide` may change nothing.
 */
export async function changeEscalation(
  actor: Actor,
  id: string,
  decide: (row: Row) => Change | undefined | Promise<Change | undefined>,
): Promise<Row> {
  for (;;) {
    const row = await findEscalation(actor, id);
    const change = await decide(row);
    const changed = change ? await apply(row, change, actor) : row;
    if (changed) return changed;
  }
}
