import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { inBackground } from "../platform/background";
import { HOUR_MS, now } from "../platform/clock";
import { subscribe } from "../platform/events/hub";
import { log } from "../platform/log";
import { requeueStaleWordings } from "./grouping/by-meaning";
import { GroupingModel, type ModelSettings } from "./meaning/model";
import { groupBatch, recountFlags, tallyDecisions } from "./refresh";

const GATHER_MS = 300;
// Requests come first. While they keep the process this busy, one batch runs every so often.
const BUSY = 0.5;
const LONGEST_YIELD_MS = 5000;
// This many new escalations since a round began also mean that requests need the time.
const BUSY_ARRIVALS = 20;
// A model that is already on disk loads in this time, and is worth waiting for.
const MODEL_PATIENCE_MS = 8000;
// Covers a decision that commits a moment after it was timed, and clocks that differ a little.
const OVERLAP_MS = 5000;
const RECOUNT_EVERY_MS = HOUR_MS;
const AFTER_FAILURE_MS = 2000;

/** Keeps groups and flags current, off the request path. Asks the database nothing while idle. */
export function startInsights(settings?: ModelSettings): () => void {
  const stopping = new AbortController();
  const started = performance.now();
  const model = settings && new GroupingModel(settings, wakeToRequeue);
  let running = false;
  let owed = false;
  let recountOwed = true;
  let requeueOwed = true;
  let talliedTo = now();
  let arrivals = 0;

  const isBusy = (): boolean => arrivals > BUSY_ARRIVALS;

  const pause = (delay: number): Promise<unknown> =>
    sleep(delay, undefined, { signal: stopping.signal }).catch(() => {});

  async function yieldToRequests(): Promise<void> {
    const deadline = performance.now() + LONGEST_YIELD_MS;
    for (let busy = true; busy && !stopping.signal.aborted; ) {
      const before = performance.eventLoopUtilization();
      await pause(GATHER_MS);
      const isLoading =
        model?.state === "loading" && performance.now() - started < MODEL_PATIENCE_MS;
      busy =
        isLoading ||
        (performance.eventLoopUtilization(before).utilization > BUSY &&
          performance.now() < deadline);
    }
  }

  async function catchUp(): Promise<void> {
    const at = now();
    arrivals = 0;
    if (requeueOwed && model?.state === "ready") {
      requeueOwed = false;
      await requeueStaleWordings(model);
    }
    const grouped = await groupBatch(model, isBusy);
    if (recountOwed) {
      recountOwed = false;
      await recountFlags();
    } else {
      await tallyDecisions(new Date(Math.min(talliedTo.getTime(), at.getTime()) - OVERLAP_MS));
    }
    talliedTo = at;
    // With no new arrivals, a backlog drains without pauses.
    for (let more = grouped; more && !owed && !stopping.signal.aborted; )
      more = await groupBatch(model, isBusy);
  }

  async function work(): Promise<void> {
    while (owed) {
      await yieldToRequests();
      if (stopping.signal.aborted) return;
      owed = false;
      try {
        await catchUp();
      } catch (error) {
        log().warn({ error }, "Could not bring flags up to date");
        owed = recountOwed = requeueOwed = true;
        await pause(AFTER_FAILURE_MS);
      }
    }
    running = false;
  }

  function wake(): void {
    owed = true;
    arrivals += 1;
    if (running) return;
    running = true;
    inBackground("keep flags current", work());
  }

  function wakeToRequeue(): void {
    requeueOwed = true;
    wake();
  }

  function wakeToRecount(): void {
    recountOwed = true;
    wakeToRequeue();
  }

  const stopListening = [subscribe("insights", wake), subscribe("recount", wakeToRecount)];
  const timer = setInterval(wakeToRecount, RECOUNT_EVERY_MS);
  wake();
  return () => {
    stopping.abort();
    clearInterval(timer);
    for (const stop of stopListening) stop();
    model?.stop();
  };
}
