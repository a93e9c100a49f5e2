import { now } from "../../clock";
import type { Rows } from "../ledger/rows";
import { sum } from "../ledger/scans";
import type { Found } from "./schema";

const MOST_OF_A_KIND = 200;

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

/** The one best suited to draft a fix from: the latest that a person decided, or else the latest. */
export function exampleOf(rows: Rows): string {
  const decided = rows.where({ only: "human_decisions" });
  const among = decided.size > 0 ? decided : rows;
  const latest = among.values("createdAt").reduce((left, right) => Math.max(left, right), 0);
  return among.within("createdAt", latest).ids().at(-1) ?? "";
}
