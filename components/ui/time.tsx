"use client";

import { useSyncExternalStore } from "react";
import { formatDuration } from "@/lib/platform/text";
import { useHydrated } from "./use-hydrated";

const TICK_MS = 5000;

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
