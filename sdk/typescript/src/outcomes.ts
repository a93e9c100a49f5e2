import { setTimeout as sleep } from "node:timers/promises";
import type { Escalation } from "./api-types.js";
import { type Connection, LONGEST_WAIT_SECONDS } from "./connection.js";
import { acknowledge, beingHandled, listAll } from "./escalations.js";

const LOOK_AGAIN_MS = 1000;
const LONGEST_RETRY_MS = 300_000;

export interface OutcomeOptions {
  /** Only this run's. */
  run?: string;
  /** Ends the loop. */
  signal?: AbortSignal;
}

interface Failure {
  count: number;
  retryAt: number;
}

export async function handleOutcomes(
  connection: Connection,
  handler: (escalation: Escalation) => unknown,
  { run, signal }: OutcomeOptions,
): Promise<void> {
  async function handle(escalation: Escalation, earlier?: Failure): Promise<Failure | undefined> {
    if (earlier && Date.now() < earlier.retryAt) return earlier;
    beingHandled.add(escalation.id);
    try {
      await handler(escalation);
      await acknowledge(connection, escalation.id);
      return undefined;
    } catch (error) {
      connection.warn(error);
      const count = (earlier?.count ?? 0) + 1;
      const pause = Math.min(LOOK_AGAIN_MS * 2 ** (count - 1), LONGEST_RETRY_MS);
      return { count, retryAt: Date.now() + pause };
    } finally {
      beingHandled.delete(escalation.id);
    }
  }

  const request = { query: { run }, wait: LONGEST_WAIT_SECONDS, patience: Infinity, signal };
  let failures = new Map<string, Failure>();
  try {
    while (!signal?.aborted) {
      const stillFailing = new Map<string, Failure>();
      for await (const escalation of listAll(connection, "/outcomes", request)) {
        if (signal?.aborted) return;
        const failure = await handle(escalation, failures.get(escalation.id));
        if (failure) stillFailing.set(escalation.id, failure);
      }
      failures = stillFailing;
      // While one is unacknowledged, the server replies at once.
      if (failures.size > 0) await sleep(LOOK_AGAIN_MS, undefined, { signal });
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
}
