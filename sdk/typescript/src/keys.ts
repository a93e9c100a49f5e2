import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import type { RaiseRequest } from "./api-types.js";
import type { Connection } from "./connection.js";
import { hasCode } from "./errors.js";

/**
 * Numbered keys under one name. A request takes the first that is free or already names the same
 * ask, so a restarted process finds its escalations in whatever order it asks again. The server
 * compares the asks, which keeps hashes of secret arguments out of keys.
 */
export class KeySeries {
  /** The same ask, made again after it finished, is a new one. */
  readonly finished = new Set<string>();

  constructor(readonly name: string) {}

  *keysFor(subject: string): Generator<string, never> {
    for (let number = 1; ; number++) {
      const key = `${this.name}/${subject}/${number}`;
      if (!this.finished.has(key)) yield key;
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

export interface Keyed<Reply, Request> {
  reply: Reply;
  /** As it was sent, to be sent again. */
  request: Request;
  finish(): void;
}

/** Sends the request with the current run's evidence and a key, which makes retrying it safe. */
export async function sendKeyed<Reply, Request extends RaiseRequest>(
  connection: Connection,
  path: string,
  given: Request,
  subject: string,
  options: KeyOptions,
): Promise<Keyed<Reply, Request>> {
  const enclosing = currentRun.getStore();
  // One agent may call another, which has runs of its own.
  const run = enclosing?.connection === connection ? enclosing : undefined;
  const { series = run?.series, signal } = options;

  async function send(key?: string): Promise<Keyed<Reply, Request>> {
    const request = { ...run?.evidence, ...given, key };
    const reply = await connection.send<Reply>(path, { body: request, signal });
    return { reply, request, finish: () => key && series?.finished.add(key) };
  }

  // A successor inherits its key, and is safe to send twice without one.
  if (given.key || given.supersedes) return send(given.key);
  if (!series) return send(randomUUID());
  const keys = series.keysFor(subject);
  for (;;) {
    try {
      return await send(keys.next().value);
    } catch (error) {
      if (!hasCode(error, "key_conflict")) throw error;
    }
  }
}
