import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { inBackground } from "../background";
import { hotPool } from "../db";
import { singleton } from "../singleton";
import { emit, isShuttingDown, type Topic } from "./hub";

export const CHANNEL = "holdpoint";
/** In place of a topic: read everything again. */
export const EVERYTHING = "everything";
export const processId = singleton("processId", () => randomUUID());

const GATHER_MS = 20;
const AFTER_FAILURE_MS = 1000;
// A payload holds 7,999 bytes, and a topic takes at most 50.
const TOPICS_PER_PAYLOAD = 150;

const unsent = new Set<Topic | typeof EVERYTHING>();

async function notifyOtherProcesses(): Promise<void> {
  await sleep(GATHER_MS);
  const topics = [...unsent];
  unsent.clear();
  const payloads: string[] = [];
  while (topics.length > 0) {
    payloads.push([processId(), ...topics.splice(0, TOPICS_PER_PAYLOAD)].join(" "));
  }
  try {
    await hotPool().query("SELECT pg_notify($1, unnest($2::text[]))", [CHANNEL, payloads]);
  } catch (error) {
    setTimeout(() => isShuttingDown() || tellOthers(EVERYTHING), AFTER_FAILURE_MS).unref();
    throw error;
  }
}

function tellOthers(topic: Topic | typeof EVERYTHING): void {
  if (unsent.size === 0) inBackground("notify other processes", notifyOtherProcesses());
  unsent.add(topic);
}

/**
 * Call after commit. Other processes are told apart from the write, because transactions that
 * notify take turns to commit.
 */
export function publish(topic: Topic, news?: unknown): void {
  emit(topic, news);
  tellOthers(topic);
}
