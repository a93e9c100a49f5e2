import { AsyncLocalStorage } from "node:async_hooks";
import { createHash, randomUUID } from "node:crypto";
import type { DerivedKey, Escalation, GateReply, RaiseRequest } from "./api-types.js";
import type { Connection } from "./connection.js";
import { requireShowable } from "./faithful.js";
import { canonicalJson } from "./json.js";

/**
 * Numbers the identical requests under one name. The server derives each key from the request and
 * that number, so a restarted process finds its escalations in whatever order it asks again, and no
 * key holds a hash from which a secret argument could be guessed.
 */
export class KeySeries {
  /** Calls under way. Another just like one of them needs its own key, or it would not count. */
  readonly underWay = new Set<string>();

  constructor(
    readonly name: string,
    /** The same request, made again after it finished, is a new one. */
    readonly finished = new Set<string>(),
  ) {}

  /** The first number that is free for this request, and the place that it takes in the sets. */
  findPlace(subject: string, identity: string): { derivedKey: DerivedKey; place: string } {
    const prefix = `${this.name}/${subject}`;
    const digest = createHash("sha256").update(identity).digest("base64");
    for (let number = 1; ; number++) {
      const place = `${prefix}/${digest}/${number}`;
      if (this.finished.has(place) || this.underWay.has(place)) continue;
      return { derivedKey: { prefix, number }, place };
    }
  }
}

/** A gated call is known by what it does. Any other ask is known by its evidence too. */
export function identityOf(request: RaiseRequest, isCall: boolean): string {
  const { urgency, gap, expiresAt, validFor, sensitive, run, ...shown } = request;
  const { tool, arguments: values = {}, context = {} } = request.action ?? {};
  return canonicalJson(isCall ? [tool, values, context] : [shown, run?.step ?? null]);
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
  /** The gate's first reply will not be acted on, so it must not use up an irreversible call. */
  checkFirst?: boolean;
}

export interface Keyed<Reply> {
  reply: Reply;
  sendAgain(): Promise<Reply>;
  /** From now on, the same ask is a new one. */
  finish(): void;
  /** The call is no longer under way. Unless it finished, the same call picks it up. */
  release(): void;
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
  const { series = run?.series, signal, checkFirst } = options;
  const isCall = path === "/gate";
  const request = { ...run?.evidence, ...given };
  // A successor inherits its key, and is safe to send twice without one.
  const isNamed = given.key || given.derivedKey || given.supersedes;
  const { derivedKey, place = "" } =
    (!isNamed && series?.findPlace(subject, identityOf(request, isCall))) || {};
  const naming = isNamed ? {} : derivedKey ? { derivedKey } : { key: randomUUID() };
  const body = { ...request, ...naming, ...(isCall && { holder: randomUUID() }) };

  const send = (more?: object) =>
    connection.send<Reply>(path, { body: { ...body, ...more }, signal });
  const finish = () => place && series?.finished.add(place);
  const release = () => series?.underWay.delete(place);
  if (place && isCall) series?.underWay.add(place);
  try {
    const reply = await send(checkFirst ? { checkOnly: true } : undefined);
    return { reply, sendAgain: () => send(), finish, release };
  } catch (error) {
    release();
    throw error;
  }
}
