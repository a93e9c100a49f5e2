import { useSyncExternalStore } from "react";
import type { Verdict } from "@/lib/generated/prisma/enums";

/** Enough of an answer to find out later whether it arrived. */
export interface Attempt {
  org: string;
  title: string;
  verdict: Verdict;
  /** When the first approval that it was made on was given, if there was one. */
  firstApprovalAt?: string;
}

/**
 * What became of an answer from this tab. `checking` stays on screen until it is accepted, and
 * `unconfirmed` got no reply. `moving` is no answer, but a snooze that takes the item from the list.
 * One that `wasRefused` cannot still arrive, as one that timed out can.
 */
export type SentAnswer =
  | { state: "sent" | "moving" }
  | { state: "checking" | "sending" | "unconfirmed"; attempt: Attempt }
  | { state: "failed"; attempt: Attempt; error: string; wasRefused?: boolean };

export type SentAnswers = ReadonlyMap<string, SentAnswer>;

const NONE: SentAnswers = new Map();
const listeners = new Set<() => void>();
let sends = NONE;
let storageKey: string | undefined;

export function isUnderWay({ state }: SentAnswer): boolean {
  return state === "sending" || state === "checking";
}

/** Whether the person must be told that it did not, or may not, have arrived. */
export function isTroubled(send?: SentAnswer): send is SentAnswer & { attempt: Attempt } {
  return send?.state === "failed" || send?.state === "unconfirmed";
}

function warnOfUnsent(event: BeforeUnloadEvent): void {
  if ([...sends.values()].some(isUnderWay)) event.preventDefault();
}

function replace(next: SentAnswers): void {
  sends = next;
  const open = [...sends].filter(([, send]) => "attempt" in send);
  try {
    if (storageKey) sessionStorage.setItem(storageKey, JSON.stringify(open));
  } catch {
    // With storage full or forbidden, they still last until the page is left.
  }
  addEventListener("beforeunload", warnOfUnsent);
  for (const listener of listeners) listener();
}

/** Kept outside React, since an answer outlasts the pane that it was sent from. */
export function noteSend(id: string, send?: SentAnswer): void {
  const next = new Map(sends);
  if (send) next.set(id, send);
  else next.delete(id);
  replace(next);
}

/** Picks up what this person left unsent in this tab, before a reload or a sign-in. */
export function restoreSends(personId: string): void {
  const key = `holdpoint.sends.${personId}`;
  if (key === storageKey) return;
  storageKey = key;
  const stored: [string, SentAnswer & { attempt: Attempt }][] = JSON.parse(
    sessionStorage.getItem(key) ?? "[]",
  );
  const restored = stored.map(([id, send]): [string, SentAnswer] => [
    id,
    isUnderWay(send) ? { state: "unconfirmed", attempt: send.attempt } : send,
  ]);
  replace(new Map(restored));
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useSends(): SentAnswers {
  return useSyncExternalStore(
    subscribe,
    () => sends,
    () => NONE,
  );
}

export function isOnItsWay(id: string): boolean {
  const send = sends.get(id);
  return !!send && !isTroubled(send);
}

/** Whether it has left the list ahead of the server's word. */
export function hasLeft(send?: SentAnswer): boolean {
  return send?.state === "sending" || send?.state === "sent" || send?.state === "moving";
}

const UNCONFIRMED = "Holdpoint did not reply, so it is not yet known whether your answer arrived.";

/** A short label and the reason, for an answer that did not, or may not, have arrived. */
export function describeTrouble(send?: SentAnswer): { label: string; reason: string } | undefined {
  if (send?.state === "failed") return { label: "Not sent", reason: send.error };
  return send?.state === "unconfirmed"
    ? { label: "Not confirmed", reason: UNCONFIRMED }
    : undefined;
}
