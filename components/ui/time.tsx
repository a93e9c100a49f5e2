"use client";

import { useSyncExternalStore } from "react";
import { useHydrated } from "./use-hydrated";

const TICK_MS = 10_000;

/** "40 s", "3 min", "5 h", "2 d": rounded down, so that nothing looks older than it is. */
export function formatDuration(milliseconds: number): string {
  const minutes = milliseconds / 60_000;
  if (minutes < 1) return `${Math.max(0, Math.floor(milliseconds / 1000))} s`;
  if (minutes < 60) return `${Math.floor(minutes)} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} d`;
}

function onTick(listener: () => void): () => void {
  const timer = setInterval(listener, TICK_MS);
  return () => clearInterval(timer);
}

const currentTick = (): number => Math.floor(Date.now() / TICK_MS);

export function useNow(): number {
  useSyncExternalStore(onTick, currentTick, () => 0);
  return Date.now();
}

const STYLES = {
  waiting: (elapsed: number) =>
    elapsed < 60_000 ? "Just now" : `Waiting ${formatDuration(elapsed)}`,
  ago: (elapsed: number) => (elapsed < 60_000 ? "just now" : `${formatDuration(elapsed)} ago`),
  until: (elapsed: number) => `in ${formatDuration(-elapsed)}`,
};

const EXACT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function Time({ at, as }: { at: string | Date; as: keyof typeof STYLES | "exact" }) {
  const date = new Date(at);
  const elapsed = useNow() - date.getTime();
  // The server knows neither the viewer's time zone nor their language.
  const exact = useHydrated() ? EXACT.format(date) : undefined;
  return (
    <time
      dateTime={date.toISOString()}
      title={exact}
      className="whitespace-nowrap tabular-nums"
      suppressHydrationWarning
    >
      {as === "exact" ? exact : STYLES[as](elapsed)}
    </time>
  );
}
