import { useSyncExternalStore } from "react";

/** What became of an answer from this tab. `checking` is one that stays on screen until accepted. */
export type Send = { state: "checking" | "sending" | "sent" } | { state: "failed"; error: string };

type Sends = ReadonlyMap<string, Send>;

const NONE: Sends = new Map();
const listeners = new Set<() => void>();
let sends = NONE;

function warnOfUnsent(event: BeforeUnloadEvent): void {
  const isUnderWay = ({ state }: Send): boolean => state === "sending" || state === "checking";
  if ([...sends.values()].some(isUnderWay)) event.preventDefault();
}

/** Kept outside React, since an answer outlasts the pane that it was sent from. */
export function noteSend(id: string, send?: Send): void {
  const next = new Map(sends);
  if (send) next.set(id, send);
  else next.delete(id);
  sends = next;
  addEventListener("beforeunload", warnOfUnsent);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useSends(): Sends {
  return useSyncExternalStore(
    subscribe,
    () => sends,
    () => NONE,
  );
}

export function isOnItsWay(id: string): boolean {
  return (sends.get(id)?.state ?? "failed") !== "failed";
}

/** Whether it has left the list ahead of the server's word. */
export function hasLeft(send?: Send): boolean {
  return send?.state === "sending" || send?.state === "sent";
}
