import { inBackground } from "./background";
import { HOUR_MS } from "./clock";
import { subscribe, type Topic } from "./events/hub";

const AFTER_NEWS_MS = 100;
const AFTER_FAILURE_MS = 1000;
// Also keeps the delay within what a timer can hold.
const LONGEST_SLEEP_MS = HOUR_MS;

/**
 * Runs `sweep` now, soon after news on the topic, and when it says that more is due. So an idle
 * server asks the database nothing. Returns the way to stop.
 */
export function startSweeping(
  what: string,
  topic: Topic,
  sweep: () => Promise<number | undefined>,
  afterNewsMs = AFTER_NEWS_MS,
): () => void {
  let timer: NodeJS.Timeout | undefined;
  let wakesAt = Number.POSITIVE_INFINITY;
  let stopped = false;

  function sweepWithin(delayMs: number): void {
    const delay = Math.min(Math.max(delayMs, 0), LONGEST_SLEEP_MS);
    if (stopped || performance.now() + delay >= wakesAt) return;
    clearTimeout(timer);
    wakesAt = performance.now() + delay;
    timer = setTimeout(() => inBackground(what, run()), delay);
  }

  async function run(): Promise<void> {
    wakesAt = Number.POSITIVE_INFINITY;
    let delay: number | undefined = AFTER_FAILURE_MS;
    try {
      delay = await sweep();
    } finally {
      if (delay !== undefined) sweepWithin(delay);
    }
  }

  const stopListening = subscribe(topic, () => sweepWithin(afterNewsMs));
  sweepWithin(0);
  return () => {
    stopped = true;
    stopListening();
    clearTimeout(timer);
  };
}
