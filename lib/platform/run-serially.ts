import { Problem } from "./errors";
import { singleton } from "./singleton";

const lines = singleton("lines", () => new Map<string, Promise<unknown>>());
const lengths = singleton("lineLengths", () => new Map<string, number>());

/** Work under one name runs one at a time in this process, in order of arrival. */
export async function runSerially<Result>(
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const mine = (lines().get(name) ?? Promise.resolve()).then(work, work);
  lines().set(name, mine);
  try {
    return await mine;
  } finally {
    if (lines().get(name) === mine) lines().delete(name);
  }
}

/** The same, but where the line is already that long, it refuses. */
export async function runSeriallyOrRefuse<Result>(
  name: string,
  { longest, refusal }: { longest: number; refusal: string },
  work: () => Promise<Result>,
): Promise<Result> {
  const length = lengths().get(name) ?? 0;
  if (length >= longest) throw new Problem("rate_limited", refusal, { retryAfterSeconds: 1 });
  lengths().set(name, length + 1);
  return runSerially(name, work).finally(() => lengths().set(name, (lengths().get(name) ?? 1) - 1));
}
