import { log } from "./log";
import { singleton } from "./singleton";

const running = singleton("background", () => new Set<Promise<unknown>>());

/** Work that no reply waits for, but shutdown does. */
export function inBackground(what: string, work: Promise<unknown>): void {
  const tracked = work
    .catch((error: unknown) => log().warn({ error }, `Could not ${what}`))
    .finally(() => running().delete(tracked));
  running().add(tracked);
}

export async function finishBackgroundWork(): Promise<void> {
  while (running().size > 0) await Promise.all(running());
}
