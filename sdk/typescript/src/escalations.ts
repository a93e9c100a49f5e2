import type { Escalation, EscalationPage, RaiseRequest } from "./api-types.js";
import { type Connection, LONGEST_WAIT_SECONDS, type RequestOptions } from "./connection.js";
import { type KeyOptions, sendKeyed } from "./keys.js";

export interface WaitOptions {
  /** Seconds after which to give up, leaving it pending. By default, as long as it takes. */
  wait?: number;
  signal?: AbortSignal;
}

export function pathOf(id: string, verb?: string): string {
  return `/escalations/${encodeURIComponent(id)}${verb ? `/${verb}` : ""}`;
}

export function raise(connection: Connection, request: RaiseRequest, options: KeyOptions) {
  return sendKeyed<Escalation>(connection, "/escalations", request, "ask", options);
}

/** Whether a person has yet to decide it, or to confirm an approval that came from a backup. */
export function isWaiting({ status, restoredAt }: Escalation): boolean {
  return status === "pending" || (status === "decided" && Boolean(restoredAt));
}

export async function waitFor(
  connection: Connection,
  id: string,
  { wait = Infinity, signal }: WaitOptions,
): Promise<Escalation> {
  const deadline = Date.now() + wait * 1000;
  const secondsLeft = () => Math.max(0, (deadline - Date.now()) / 1000);
  for (;;) {
    const escalation = await connection.send<Escalation>(pathOf(id), {
      wait: Math.min(secondsLeft(), LONGEST_WAIT_SECONDS),
      patience: wait === 0 ? undefined : secondsLeft(),
      signal,
    });
    if (!isWaiting(escalation) || secondsLeft() === 0) return escalation;
  }
}

/** The escalation once it is closed, which it may be already. */
export async function settled(connection: Connection, known: Escalation, options: WaitOptions) {
  if (isWaiting(known)) connection.onPending?.(known);
  const isWorthWaiting = isWaiting(known) && options.wait !== 0;
  return isWorthWaiting ? waitFor(connection, known.id, options) : known;
}

export function acknowledge(connection: Connection, id: string): Promise<Escalation> {
  return connection.send(pathOf(id, "ack"), { body: {} });
}

/** Outcomes that an `onOutcome` handler is at work on. Only its success may acknowledge them. */
export const beingHandled = new Set<string>();

/** The caller already holds the outcome. If this fails, it is only delivered once more. */
export async function tryAcknowledge(connection: Connection, escalation: Escalation | null) {
  if (!escalation?.closedAt || escalation.acknowledgedAt || isWaiting(escalation)) return;
  if (beingHandled.has(escalation.id)) return;
  await acknowledge(connection, escalation.id).catch(connection.warn);
}

/** Every item of a list, page after page. Only the first page is waited for. */
export async function* listAll(connection: Connection, path: string, options: RequestOptions) {
  let page = await connection.send<EscalationPage>(path, options);
  yield* page.items;
  while (page.next) {
    const query = { ...options.query, cursor: page.next };
    page = await connection.send<EscalationPage>(path, { ...options, query, wait: 0 });
    yield* page.items;
  }
}
