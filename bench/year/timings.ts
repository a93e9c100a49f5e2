import { percentile } from "../measures";

const SAMPLES = 30;

/** Prepares one try, unmeasured, and returns what to time. */
export type Case = () => (() => Promise<unknown>) | Promise<() => Promise<unknown>>;

/** Each case in turn, one request at a time. Its first try is reported apart, since it may be cold. */
export async function timeCases(
  cases: Record<string, Case>,
  only?: string,
  samples = SAMPLES,
): Promise<void> {
  for (const [name, prepare] of Object.entries(cases)) {
    if (only && !name.match(only)) continue;
    const times: number[] = [];
    while (times.length <= samples) {
      const run = await prepare();
      const started = performance.now();
      await run();
      times.push(performance.now() - started);
    }
    const [first = 0, ...rest] = times;
    const figures = [percentile(rest, 0.5), percentile(rest, 0.95), first].map((time) =>
      time.toFixed(0).padStart(6),
    );
    console.log(`${name.padEnd(44)} p50 ${figures[0]}  p95 ${figures[1]}  first ${figures[2]} ms`);
  }
}
