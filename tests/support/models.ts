import { resolve } from "node:path";
import { vi } from "vitest";
import type { MemberActor } from "@/lib/access/actor";
import { modelStatus } from "@/lib/insights/meaning/status";
import { db } from "@/lib/platform/db";
import type { Client } from "./client";

export const EMBEDDING = {
  name: "Xenova/all-MiniLM-L6-v2",
  cacheFolder: resolve("node_modules/.cache/models"),
};
export const DOWNLOAD_MS = 300_000;
export const PATIENCE = { timeout: 50_000 };

export async function untilLoaded() {
  await vi.waitUntil(() => modelStatus().current.embedding.state !== "loading", DOWNLOAD_MS);
  return modelStatus().current;
}

/** Waits until the background worker has grouped everything, and compared it if it can. */
export async function untilCompared(): Promise<void> {
  const waiting = { family: { not: null }, meaning: null };
  await vi.waitUntil(
    async () =>
      (await db().escalation.count({ where: { groupId: null } })) === 0 &&
      (modelStatus().current.embedding.state !== "ready" ||
        (await db().wording.count({ where: waiting })) === 0),
    PATIENCE,
  );
}

/** Raises them in turn, and reads them once they have their groups. */
export async function raiseAll(
  { agent, member }: { agent: Client; member: Client },
  requests: unknown[],
) {
  const raised = [];
  for (const request of requests) raised.push(await agent.raise(request));
  await untilCompared();
  return Promise.all(raised.map(({ id }) => member.read(id)));
}

/** Changes the similarity threshold, and waits for the regrouping. */
export async function setSimilarity(
  member: Client & { actor: MemberActor },
  similarity: number,
): Promise<void> {
  await member.patch("/organization", { thresholds: { similarity } });
  const where = { organizationId: member.actor.organization.id, threshold: { not: similarity } };
  await vi.waitUntil(async () => (await db().wording.count({ where })) === 0, PATIENCE);
}
