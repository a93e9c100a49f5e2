import { singleton } from "./singleton";

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

const clock = singleton("clock", () => ({ offsetMs: 0 }));

export function now(): Date {
  return new Date(Date.now() + clock().offsetMs);
}

export function secondsFromNow(seconds: number): Date {
  return new Date(now().getTime() + seconds * 1000);
}

export function daysAgo(days: number): Date {
  return new Date(now().getTime() - days * DAY_MS);
}

/** For tests and the demo's history. Time keeps running from the given instant. */
export function setClock(instant: Date): void {
  clock().offsetMs = instant.getTime() - Date.now();
}

/** Days run from midnight to midnight, UTC. */
export function dayOf(instant: Date): string {
  return instant.toISOString().slice(0, 10);
}
