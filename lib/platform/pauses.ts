import { setImmediate } from "node:timers/promises";

const LONGEST_TURN_MS = 10;

/** Like `map`, but lets other requests through while it works. */
export async function mapWithPauses<Item, Result>(
  items: Item[],
  change: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let resumedAt = performance.now();
  for (const item of items) {
    results.push(change(item));
    if (performance.now() - resumedAt > LONGEST_TURN_MS) {
      await setImmediate();
      resumedAt = performance.now();
    }
  }
  return results;
}
