import { expect, test } from "vitest";
import { toolsOf } from "@/lib/gate/tools";
import { serveApi } from "../support/api";
import { atOnce, expectInvalid, expectProblem } from "../support/client";
import { APPROVE, REJECT } from "../support/requests";
import { everythingStored } from "../support/stored";
import { callOf, gatedTeam } from "./support";

serveApi();

test("an allowed tool runs, and leaves neither an escalation nor its arguments", async () => {
  const { gate, member } = await gatedTeam();
  const reply = await gate(callOf("look", { order: "a-telltale-order" }));
  expect(reply).toMatchObject({ result: "allow", escalation: null, warnings: [] });
  expect(await member.idsAt("/escalations")).toEqual([]);
  expect(await everythingStored()).not.toContain("a-telltale-order");
});

test.each(["refund", "Look", "constructor"])("the unknown tool %s needs approval", async (tool) => {
  const { gate } = await gatedTeam();
  expect(await gate(callOf(tool))).toMatchObject({
    result: "escalated",
    escalation: { kind: "approval", status: "pending" },
  });
});

test("a denied call keeps one record, and its key works once the tool is permitted", async () => {
  const { gate, member, set, status } = await gatedTeam({}, { requiredEvidence: ["goal"] });
  const call = callOf("WIPE");
  const replies = await atOnce(5, () => gate(call));
  expect(replies[0]).toMatchObject({ result: "deny", escalation: { status: "recorded" } });
  expect(await member.idsAt("/escalations")).toEqual([replies[4].escalation.id]);
  expect((await status()).today.toolCalls).toBe(0);
  await set({ capabilities: { wipe: null, WIPE: "allow" } });
  expect((await gate(call)).result).toBe("allow");
  expect((await status()).today.toolCalls).toBe(1);
});

test("a call that needed approval stays escalated, and runs only through redeem", async () => {
  const { gate, decide, set, agent } = await gatedTeam();
  const call = callOf("refund", { amount: 5 });
  const first = await gate(call);
  const waiting = gate(call, 30);
  await decide(first, APPROVE);
  expect(await waiting).toMatchObject({ result: "escalated", escalation: { status: "decided" } });
  await set({ capabilities: { refund: "allow" } });
  expect((await gate(call)).result).toBe("escalated");
  expect(await agent.perform("redeem", first.escalation.id, { holder: "a" })).toEqual(call.action);
});

test("a retry of an allowed call follows its tool's new capability", async () => {
  const { gate, set, status } = await gatedTeam();
  const call = callOf("look");
  await gate(call);
  await set({ capabilities: { look: "approve" } });
  expect((await gate(call)).result).toBe("escalated");
  expect((await status()).today.toolCalls).toBe(1);
});

test("a standing answer settles the approval", async () => {
  const { gate, member } = await gatedTeam();
  const where = [{ path: "/amount", op: "lte", value: 50 }];
  await member.post("/standing-answers", {
    match: { tool: "refund", where, free: [] },
    answer: APPROVE,
  });
  expect(await gate(callOf("refund", { amount: 5 }))).toMatchObject({
    result: "escalated",
    escalation: { decision: { verdict: "approve", by: { type: "rule" } } },
  });
});

test("an always-reviewed tool waits even if allowed, and asking is not flagged", async () => {
  const { gate, member } = await gatedTeam();
  await member.patch("/organization", { alwaysReview: ["look"] });
  expect(await gate(callOf("look"))).toMatchObject({
    result: "escalated",
    escalation: { flags: [] },
  });
});

test.each(["look", "refund", "wipe"])("a key used for %s names that one action", async (tool) => {
  const { gate, agent } = await gatedTeam();
  const call = callOf(tool, { order: 1 });
  await gate(call);
  for (const action of [
    { tool, arguments: { order: 2 } },
    { tool: "search", arguments: {} },
  ]) {
    expectProblem(await agent.post("/gate", { ...call, action }), 409, "key_conflict");
  }
});

test("superseding asks again under the key, and counts the new call once", async () => {
  const { gate, decide, status } = await gatedTeam();
  const call = callOf("refund", { amount: 500 });
  const first = await gate(call);
  await decide(first, REJECT);
  const again = {
    ...callOf("refund", { amount: 50 }),
    key: call.key,
    supersedes: first.escalation.id,
  };
  const [second, retry] = [await gate(again), await gate(again)];
  expect(second.escalation).toMatchObject({ status: "pending", id: retry.escalation.id });
  expect((await status()).today.toolCalls).toBe(2);
});

test("bad requests name their field, and count nothing", async () => {
  const { agent, status } = await gatedTeam({}, { requiredEvidence: ["goal"] });
  expectInvalid(await agent.post("/gate", { action: callOf("look").action }), "key");
  expectInvalid(await agent.post("/gate", { key: "k" }), "action");
  expectInvalid(await agent.post("/gate", callOf("look", {}, { cost: -1 })), "cost");
  expectInvalid(await agent.post("/gate", callOf("look", {}, { kind: "record" })), "kind");
  expectInvalid(await agent.post("/gate", callOf("refund")), "goal");
  expectInvalid(await agent.post("/runs", { id: "r", event: "begin" }), "event", "start, end");
  expect((await status()).today).toMatchObject({ toolCalls: 0, runs: 0 });
});

test("tools that are listed or called appear beside those that are set", async () => {
  const { gate, agent, member } = await gatedTeam();
  await agent.post("/tools", { tools: [{ name: "pay", description: "Pays.\n" }, "pay", "look"] });
  await gate(callOf("refund"));
  const capabilities = { look: "allow" };
  expect(await toolsOf(member.actor.organization, { ...agent.actor, capabilities })).toMatchObject([
    { name: "look", capability: "allow" },
    { name: "pay", capability: undefined, description: "Pays." },
    { name: "refund", capability: undefined },
  ]);
  expect((await gate(callOf("pay"))).result).toBe("escalated");
});
