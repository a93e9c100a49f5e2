import type { Actor } from "../access/actor";
import { closingDeliveries } from "../deliveries/audience";
import { now } from "../platform/clock";
import { type Author, SYSTEM } from "../platform/history";
import type { TimelineEvent } from "../platform/history-events";
import { isId } from "../platform/ids";
import { directoryOf } from "../settings/directory";
import { announceChange } from "./announce";
import { readRow } from "./store/read";
import type { EscalationRow, EscalationState, EscalationWrite } from "./store/row";
import { type EscalationUpdate, updateRow } from "./store/update";
import { requireVisible } from "./visibility";

/** What a change brings about beside its own row, and beside the deliveries that any closing causes. */
export type SideEffects = Partial<Omit<EscalationWrite, "row">>;

export interface EscalationChange extends SideEffects {
  /** Its name in the history. */
  event: TimelineEvent;
  detail?: object;
  set: Partial<EscalationState>;
}

export async function buildUpdate(
  before: EscalationRow,
  { set, outbox = [], ...change }: EscalationChange,
  author: Author,
): Promise<EscalationUpdate> {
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
  row: EscalationRow,
  change: EscalationChange,
  author: Author,
): Promise<EscalationRow | undefined> {
  const update = await buildUpdate(row, change, author);
  if (!(await updateRow(update))) return undefined;
  announceChange(update.row);
  return update.row;
}

export function isDue({ expiresAt }: Pick<EscalationRow, "expiresAt">): boolean {
  return expiresAt !== null && expiresAt <= now();
}

/** Reads a row, expiring it first if it is due, so that no one ever acts on one that is. */
export async function readCurrentRow(id: string): Promise<EscalationRow | undefined> {
  const row = await readRow(id);
  if (row?.status !== "pending" || !isDue(row)) return row;
  const expiry: EscalationChange = {
    event: "expired",
    set: { status: "expired", closedAt: now() },
  };
  return (await applyChange(row, expiry, SYSTEM)) ?? readCurrentRow(id);
}

export async function findEscalation(actor: Actor, id: string): Promise<EscalationRow> {
  return requireVisible(actor, isId(id) ? await readCurrentRow(id.toLowerCase()) : undefined);
}

/**
 * Reads the row, plans a change, and writes it only over the version that was read. Whoever loses
 * a race plans again on what the winner left. The plan may be to change nothing.
 */
export async function changeEscalation(
  actor: Actor,
  id: string,
  plan: (
    row: EscalationRow,
  ) => EscalationChange | undefined | Promise<EscalationChange | undefined>,
): Promise<EscalationRow> {
  for (;;) {
    const row = await findEscalation(actor, id);
    const change = await plan(row);
    const changed = change ? await applyChange(row, change, actor) : row;
    if (changed) return changed;
  }
}
