import { expect } from "vitest";
import { apiClient, approval } from "@/e2e/support/client";
import { createEmptyDatabase } from "@/tests/support/database";

export const PASSWORD = "correct horse battery";
export const ADD_ADMIN =
  "member add --org acme --email ada@example.com --role admin --password-stdin".split(" ");

export async function externalDatabase() {
  return {
    DATABASE_URL: await createEmptyDatabase(),
    HOLDPOINT_SECRET: "a secret for production tests",
  };
}

/** Raises at the first address, answers at the second, and waits and redeems at the third. */
export async function expectCoreLoop(
  { agentKey, memberKey }: { agentKey: string; memberKey: string },
  ...[first, second = first, third = first]: string[]
) {
  const raised = await apiClient(first, agentKey).raise(approval());
  const agent = apiClient(third, agentKey);
  const waiting = agent.wait(raised.id);
  // By its reply, the wait that was sent before it has all but surely begun.
  expect((await agent.get(raised.id)).createdAt).toBe(raised.createdAt);
  await apiClient(second, memberKey).post(raised.id, "answer", { verdict: "approve" });
  expect((await waiting).decision.verdict).toBe("approve");
  expect(await agent.post(raised.id, "redeem", { holder: "one" })).toEqual(approval().action);
  return raised;
}
