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
