import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import type { Escalation, GateReply, RaiseRequest } from "./api-types.js";
import type { Connection } from "./connection.js";
import { hasCode } from "./errors.js";
import { requireShowable } from "./faithful.js";
import { canonicalJson } from "./json.js";

/**
 * Numbered keys under one name. A request takes the first that is free or already names the same
 * ask, so a restarted process finds its escalations in whatever order it asks again. The server
 * compares the asks, which keeps hashes of secret arguments out of keys.
 */
export class KeySeries {
  /** What keys are known to name, which spares asking the server about each again. */
  readonly asks = new Map<string, string>();
  /** Calls under way. Another just like one of them needs its own key, or it would not count. */
  readonly calls = new Set<{ key?: string; ask: string }>();

  constructor(
    readonly name: string,
    /** The same ask, made again after it finished, is a new one. */
    readonly finished = new Set<string>(),
  ) {}

  #isOpenTo(ask: string, key: string): boolean {
    if (this.finished.has(key) || (this.asks.get(key) ?? ask) !== ask) return false;
    return ![...this.calls].some((call) => call.key === key && call.ask === ask);
  }

  *keysFor(subject: string, ask: string): Generator<string, never> {
    for (let number = 1; ; number++) {
      const key = `${this.name}/${subject}/${number}`;
      if (this.#isOpenTo(ask, key)) yield key;
    }
  }
}

/** What the requests made inside a run have in common. */
export const currentRun = new AsyncLocalStorage<{
  connection: Connection;
  series: KeySeries;
  evidence: RaiseRequest;
}>();

export interface KeyOptions {
  /** Where a request without a key gets one. By default, from the current run. */
  series?: KeySeries;
  signal?: AbortSignal;
}

export interface Keyed<Reply> {
  reply: Reply;
  /** Under the same key, unless another ask took it while a suspension held this one. */
  sendAgain(): Promise<Reply>;
  /** From now on, the same ask is a new one. */
  finish(): void;
  /** The call is no longer under way. Unless it finished, the same call picks it up. */
  release(): void;
}

function askOf({ action, alert, questions, title }: RaiseRequest): string {
  if (action) return canonicalJson([action.tool, action.arguments]);
  return canonicalJson(alert ? [alert.type, alert.subject] : (questions ?? title));
}

/** Sends the request with the current run's evidence and a key, which makes retrying it safe. */
export async function sendKeyed<Reply extends Escalation | GateReply>(
  connection: Connection,
  path: "/escalations" | "/gate",
  given: RaiseRequest,
  subject: string,
  options: KeyOptions,
): Promise<Keyed<Reply>> {
  requireShowable(given.action?.arguments);
  const enclosing = currentRun.getStore();
  // One agent may call another, which has runs of its own.
  const run = enclosing?.connection === connection ? enclosing : undefined;
  const { series = run?.series, signal } = options;
  // A successor inherits its key, and is safe to send twice without one.
  const isNamed = given.key || given.supersedes;
  const ask = series ? askOf(given) : "";
  const keys = isNamed ? undefined : series?.keysFor(subject, ask);
  const own = { ask, key: isNamed ? given.key : (keys?.next().value ?? randomUUID()) };

  async function send(): Promise<Reply> {
    const { key } = own;
    try {
      const body = { ...run?.evidence, ...given, key };
      const reply = await connection.send<Reply>(path, { body, signal });
      const raised: Escalation | null = "id" in reply ? reply : reply.escalation;
      if (key && raised?.key === key) series?.asks.set(key, ask);
      return reply;
    } catch (error) {
      if (!keys || !hasCode(error, "key_conflict")) throw error;
      own.key = keys.next().value;
      return send();
    }
  }

  const finish = () => own.key && series?.finished.add(own.key);
  const release = () => series?.calls.delete(own);
  if (path === "/gate") series?.calls.add(own);
  try {
    return { reply: await send(), sendAgain: send, finish, release };
  } catch (error) {
    release();
    throw error;
  }
}
