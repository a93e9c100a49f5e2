import { singleton } from "../singleton";

export type Topic =
  | `escalation:${string}`
  | `outcomes:${string}`
  | `organization:${string}`
  /** Any change of settings, members, keys, teams, channels or standing answers. */
  | "settings"
  | `assignments:${string}`
  | "expiry"
  | "ladder"
  | "lapse"
  | "filing"
  | "insights"
  | "recount"
  /** Never published: it is heard only after a gap, like every other topic. */
  | "reconnected"
  | "retention"
  | "outage"
  | "shutdown";

/** `news` comes only from this process. Without it, a listener reads what changed. */
type Listener = (news?: unknown) => void;

interface Hub {
  listeners: Map<string, Set<Listener>>;
  closing: boolean;
  cutOff?: boolean;
}

const hub = singleton<Hub>("hub", () => ({ listeners: new Map(), closing: false }));

export function subscribe(topic: Topic, listener: Listener): () => void {
  const { listeners } = hub();
  const group = listeners.get(topic) ?? new Set();
  listeners.set(topic, group.add(listener));
  return () => {
    if (group.delete(listener) && group.size === 0) listeners.delete(topic);
  };
}

export function hasListeners(topic: Topic): boolean {
  return hub().listeners.has(topic);
}

export function emit(topic: string, news?: unknown): void {
  for (const listener of hub().listeners.get(topic) ?? []) listener(news);
}

/** After a gap in which notifications may have been lost. */
export function emitEverything(): void {
  for (const topic of [...hub().listeners.keys()]) {
    if (topic !== "shutdown") emit(topic);
  }
}

/** Whether this process has lost the database, as far as its listening connection can tell. */
export function isCutOff(): boolean {
  return hub().cutOff ?? false;
}

export function setCutOff(cutOff: boolean): void {
  if (cutOff === isCutOff()) return;
  hub().cutOff = cutOff;
  emit("outage");
}

export function setShuttingDown(closing: boolean): void {
  hub().closing = closing;
  if (closing) emit("shutdown");
}

export function isShuttingDown(): boolean {
  return hub().closing;
}
