import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "./client";

export const CLIENTS = 32;
/** Long enough for the wait to reach the server and for the server to fall idle. */
const SETTLE_MS = 25;
const WARM_UP_BODIES = 50;
const IDLE_SHARE = 0.85;
const LONGEST_DRAIN_SECONDS = 90;

export interface Figures {
  raises: number;
  roundTrips: number;
  wakeP50: number;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((left, right) => left - right);
  const middle = (sorted.length - 1) / 2;
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}

export function percentile(values: number[], share: number): number {
  return Number(
    values.toSorted((left, right) => left - right)[Math.ceil(share * values.length) - 1],
  );
}

export async function perSecond(
  seconds: number,
  operation: () => Promise<unknown>,
): Promise<number> {
  const started = performance.now();
  let completed = 0;
  async function repeat(): Promise<void> {
    while (performance.now() - started < seconds * 1000) {
      await operation();
      completed += 1;
    }
  }
  await Promise.all(Array.from({ length: CLIENTS }, repeat));
  return completed / ((performance.now() - started) / 1000);
}

async function roundTrip(client: Client, distinct?: number): Promise<void> {
  const id = await client.raise(distinct);
  await Promise.all([client.wait(id), client.answer(id)]);
}

/** From sending the answer until the waiting client holds the decision. */
export async function wakeMilliseconds(client: Client): Promise<number> {
  const id = await client.raise();
  const [woken, answered] = await Promise.all([
    client.wait(id).then(() => performance.now()),
    sleep(SETTLE_MS).then(async () => {
      const sent = performance.now();
      await client.answer(id);
      return sent;
    }),
  ]);
  return woken - answered;
}

/** Until the machine has finished whatever earlier load left it to do in the background. */
export async function untilIdle(): Promise<void> {
  const idleMs = (): number => cpus().reduce((total, { times }) => total + times.idle, 0);
  for (let second = 0; second < LONGEST_DRAIN_SECONDS; second += 1) {
    const before = idleMs();
    await sleep(1000);
    if (idleMs() - before > IDLE_SHARE * 1000 * cpus().length) return;
  }
  console.log("The machine did not fall idle.");
}

export async function measure(client: Client, seconds: number): Promise<Figures> {
  // Unmeasured: warms the compiler, the pools and the prepared statements. It repeats a few
  // questions, since grouping thousands of new ones would keep the machine busy for minutes.
  await perSecond(seconds, () => roundTrip(client, WARM_UP_BODIES));
  await untilIdle();
  const wakes: number[] = [];
  const deadline = performance.now() + seconds * 1000;
  while (performance.now() < deadline) wakes.push(await wakeMilliseconds(client));

  const roundTrips = await perSecond(seconds, () => roundTrip(client));
  const raises = await perSecond(seconds, client.raise);
  return { raises, roundTrips, wakeP50: median(wakes) };
}
