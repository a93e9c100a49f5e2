import type { Runner } from "graphile-worker";
import pg from "pg";
import { inBackground } from "../platform/background";
import { db, directOptions } from "../platform/db";
import { log } from "../platform/log";
import { DELIVERY_TASK } from "../platform/outbox";
import { startSweeping } from "../platform/timer";
import { drainChannel } from "./drain";
import type { Lookups } from "./lookups";
import { queueOptions } from "./queue";
import { scheduleDrain } from "./schedule";

const AFTER_FAILURE_MS = 2000;

/**
 * A job only says "look at this channel", and returns at once. So a slow receiver holds no worker,
 * and a job left locked by a killed process holds back no message. Returns the way to stop.
 */
export function startDelivering(lookups: Lookups): () => Promise<void> {
  const stopping = new AbortController();
  /** The channels being drained here, and whether each has had news since it last looked. */
  const draining = new Map<string, boolean>();
  let queue: Promise<{ runner: Runner; pool: pg.Pool }> | undefined;

  async function drain(channelId: string): Promise<void> {
    try {
      while (draining.get(channelId)) {
        draining.set(channelId, false);
        await drainChannel(channelId, lookups, stopping.signal);
      }
    } catch (error) {
      setTimeout(() => look(channelId), AFTER_FAILURE_MS).unref();
      throw error;
    } finally {
      draining.delete(channelId);
    }
  }

  function look(channelId: string): void {
    if (stopping.signal.aborted) return;
    const isUnderWay = draining.has(channelId);
    draining.set(channelId, true);
    if (!isUnderWay) inBackground("deliver", drain(channelId));
  }

  async function openQueue(): Promise<{ runner: Runner; pool: pg.Pool }> {
    const { run } = await import("graphile-worker");
    const pool = new pg.Pool({ ...directOptions(), max: 3 });
    const taskList = {
      [DELIVERY_TASK]: (payload: unknown) => look((payload as { channelId: string }).channelId),
    };
    const options = {
      ...(await queueOptions(pool)),
      taskList,
      concurrency: 2,
      pollInterval: 1000,
      noHandleSignals: true,
      parsedCronItems: [],
    };
    const runner = await run(options);
    runner.promise.catch((error: unknown) => log().error({ error }, "The delivery queue stopped"));
    // A process may have died between finishing a job and acting on it.
    const waiting = await db().delivery.groupBy({
      by: ["channelId"],
      where: { status: "pending" },
    });
    for (const { channelId } of waiting) await scheduleDrain(db(), channelId, 0);
    return { runner, pool };
  }

  // The queue polls, so an installation without channels does not start it.
  const stopWatching = startSweeping("start the delivery queue", "settings", async () => {
    if (queue || (await db().channel.count()) === 0 || stopping.signal.aborted) return undefined;
    queue ??= openQueue();
    await queue.catch((error: unknown) => {
      queue = undefined;
      throw error;
    });
    return undefined;
  });

  return async () => {
    stopping.abort();
    stopWatching();
    const opened = await queue?.catch(() => undefined);
    await opened?.runner.stop().catch(() => {});
    await opened?.pool.end();
  };
}
