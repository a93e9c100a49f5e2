import type { Rows } from "../insights/ledger/rows";
import { sum } from "../insights/ledger/scans";
import { now } from "../platform/clock";
import type { Found } from "./schema";

export const MOST_OF_A_KIND = 200;

/** What some escalations have cost people. */
export function costOf(rows: Rows): Pick<Found, "count" | "waitingSeconds" | "reviewSeconds"> {
  return {
    count: rows.size,
    waitingSeconds: Math.round(sum(rows.waits(now())) / 1000),
    reviewSeconds: Math.round(sum(rows.values("reviewMs")) / 1000),
  };
}

/** Those that kept agents waiting longest. */
export function dearest<Part extends { rows: Rows }>(parts: Part[]): Part[] {
  const at = now();
  return parts
    .map((part) => ({ part, waiting: sum(part.rows.waits(at)) }))
    .sort((left, right) => right.waiting - left.waiting)
    .slice(0, MOST_OF_A_KIND)
    .map(({ part }) => part);
}
