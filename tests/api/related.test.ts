import { expect, test } from "vitest";
import { reviewEscalation } from "@/lib/answering/review";
import { serveApi } from "../support/api";
import { APPROVAL, APPROVE, approvalOf, editTo, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

async function relatedTo(member, { id }) {
  return (await reviewEscalation(member.actor, id)).related;
}

test("asking again after a rejection shows the reviewer the refusal", async () => {
  const { agent, member, decided } = await createTeam();
  const note = "Outside the refund window";
  const { id } = await decided({ ...APPROVAL, key: "first" }, { ...REJECT, note });
  const refusal = { id, verdict: "reject", decidedByName: "Ada", note };
  const sameCall = await agent.raise({ ...APPROVAL, key: "second" });
  expect(await relatedTo(member, sameCall)).toMatchObject([{ ...refusal, relation: "rejected" }]);
  const successor = await agent.raise({ ...approvalOf({ amount: 39 }), supersedes: id });
  expect(await relatedTo(member, successor)).toMatchObject([{ ...refusal, relation: "replaced" }]);
});

test("warns of the same call approved, changed or pending, from any agent", async () => {
  const { agent, member, newAgent, decided } = await createTeam();
  await decided(APPROVAL, APPROVE);
  const arrivedAt = await decided(approvalOf({ amount: 400 }), editTo({ amount: 40, order: 812 }));
  const changed = await decided(APPROVAL, editTo({ amount: 4 }));
  const pending = await (await newAgent("other-bot")).raise(APPROVAL);
  expect(await relatedTo(member, await agent.raise(APPROVAL))).toMatchObject([
    { relation: "approved", id: arrivedAt.id, count: 2 },
    { relation: "changed", id: changed.id, count: 1 },
    { relation: "pending", id: pending.id, agentName: "other-bot" },
  ]);
});

test("other calls, withdrawals, tests and other organizations are not related", async () => {
  const { agent, member, newAgent } = await createTeam();
  await agent.raise(approvalOf({ order: 812, amount: 41 }));
  await agent.perform("withdraw", (await agent.raise(APPROVAL)).id);
  await (await newAgent("billing-bot", { test: true })).raise(APPROVAL);
  await (await createTeam()).agent.raise(APPROVAL);
  expect(await relatedTo(member, await agent.raise(APPROVAL))).toEqual([]);
});
