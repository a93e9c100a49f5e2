import type { Actor } from "../access/actor";
import { closingDeliveries } from "../deliveries/audience";
import { now } from "../platform/clock";
import { type Author, SYSTEM } from "../platform/history";
import type { TimelineEvent } from "../platform/history-events";
import { isId } from "../platform/ids";
import { directoryOf } from "../settings/directory";
import { announce } from "./announce";
import { readRow } from "./store/read";
import type { Row, State, Write } from "./store/row";
import { type Update, updateRow } from "./store/update";
import { requireVisible } from "./visibility";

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

export async function findEscalation(actor: Actor, id: string): Promise<Row> {
  return requireVisible(actor, isId(id) ? await currentRow(id.toLowerCase()) : undefined);
}

/**
 * Reads the row, plans a change, and writes it only over the version that was read. Whoever loses
 * a race plans again on what the winner left. The plan may be to change nothing.
 */
export async function changeEscalation(
  actor: Actor,
  id: string,
  plan: (row: Row) => Change | undefined | Promise<Change | undefined>,
): Promise<Row> {
  for (;;) {
    const row = await findEscalation(actor, id);
    const change = await plan(row);
    const changed = change ? await applyChange(row, change, actor) : row;
    if (changed) return changed;
  }
}
