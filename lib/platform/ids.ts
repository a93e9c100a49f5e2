import { v7 } from "uuid";
import { now } from "./clock";

const ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

let sequence = 0;

/** Ids sort in the order they were made, so they serve as both age and cursor. */
export function newId(at: Date = now()): string {
  sequence = (sequence + 1) % 2 ** 31;
  return v7({ msecs: at.getTime(), seq: sequence });
}

export function isId(text: string): boolean {
  return ID.test(text);
}

/** Sorts after every id made before that instant, and before all the rest. */
export function firstIdAt(at: Date): string {
  const time = Math.max(0, at.getTime()).toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-0000-0000-000000000000`;
}
