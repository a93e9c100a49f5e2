import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { query } from "@/tests/support/database";
import { startFleet } from "./fleet";
import { startReceiver } from "./receiver";
import { reconcile } from "./reconcile";
import { call, type Life, liveOneOut } from "./traffic";

const CLIENTS = 48;
const DRAIN_MS = 180_000;

/** A fourth retry would come hours later. Only its time is moved, and the queue does the rest. */
const HURRY = `UPDATE "Delivery" SET "nextAttemptAt" = now() WHERE status = 'pending' AND "nextAttemptAt" > now();
  SELECT graphile_worker.add_job('deliver', json_build_object('channelId', id)) FROM "Channel"`;

function randomFrom(seed: string): () => number {
  let draws = 0;
  return () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
}

/** Goes on until it has driven `atLeast` escalations, and each kind of fault has struck. */
export async function runChaos(atLeast: number, seed: string, report = (_line: string) => {}) {
  const random = randomFrom(seed);
  const [fleet, receiver] = await Promise.all([startFleet(), startReceiver()]);
  const downMs = () => 200 + random() * 2500;
  const replica = () => Math.floor(random() * 2);
  const faults = {
    "replica killed": () => fleet.killReplica(replica(), "SIGKILL", downMs()),
    "replica stopped": () => fleet.killReplica(replica(), "SIGTERM", downMs()),
    "database killed": () => fleet.killDatabase(),
    "receiver killed": () => receiver.kill(downMs()),
  };
  const struck: Record<string, number> = {};
  const lives: Life[] = [];
  let started = 0;
  let failed = false;
  const goesOn = () =>
    !failed && (started < atLeast || Object.keys(faults).some((name) => !struck[name]));

  async function drive(): Promise<void> {
    while (goesOn()) lives.push(await liveOneOut(fleet, started++));
  }

  async function strike(): Promise<void> {
    for (let round: string[] = []; goesOn(); ) {
      if (round.length === 0) round = Object.keys(faults);
      const [name] = round.splice(Math.floor(random() * round.length), 1);
      await sleep(500 + random() * 3000);
      report(`${lives.length} done; ${name}`);
      await faults[name]();
      struck[name] = (struck[name] ?? 0) + 1;
    }
  }

  try {
    const webhook = { type: "webhook", url: receiver.url };
    receiver.trust((await call(fleet, 0, fleet.keys.memberKey, "/channels", webhook)).body.secret);
    const work = [strike(), ...Array.from({ length: CLIENTS }, drive)];
    await Promise.all(work).catch(async (error) => {
      failed = true;
      await Promise.allSettled(work);
      throw error;
    });
    report("Waiting for the last webhooks");
    const deadline = performance.now() + DRAIN_MS;
    while (receiver.received.size < 2 * lives.length && performance.now() < deadline) {
      await query(fleet.databaseUrl, HURRY);
      await sleep(1000);
    }
    return {
      escalations: lives.length,
      struck,
      slowestWakeMs: Math.round(lives.reduce((most, { wakeMs }) => Math.max(most, wakeMs), 0)),
      unexpected: lives.flatMap(({ unexpected }) => unexpected).slice(0, 10),
      faults: await reconcile(fleet.databaseUrl, lives, receiver.received),
    };
  } finally {
    receiver.stop();
    await fleet.stop();
  }
}
