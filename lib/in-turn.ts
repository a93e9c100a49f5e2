import { singleton } from "./singleton";

const lines = singleton("lines", () => new Map<string, Promise<unknown>>());

/** Work under one name runs one at a time in this process, in order of arrival. */
export async function inTurn<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const mine = (lines().get(name) ?? Promise.resolve()).then(work, work);
  lines().set(name, mine);
  try {
    return await mine;
  } finally {
    if (lines().get(name) === mine) lines().delete(name);
  }
}
