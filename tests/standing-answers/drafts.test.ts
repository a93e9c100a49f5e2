import { expect, test } from "vitest";
import { draftRule } from "@/lib/insights/draft-rule";
import { mergeGroups } from "@/lib/insights/grouping/regroup";
import { replayRule } from "@/lib/standing-answers/replay";
import { serveApi } from "../support/api";
import { asking, catchUp, choosing, groupsOf } from "../support/insights";
import { ALERT, APPROVAL, APPROVE, approvalOf, editTo, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test("a question's draft has its answer, and each wording that its group has seen", async () => {
  const { agent, member, decided } = await createTeam();
  const own = await decided(asking("Refund order 1?"), choosing("No"));
  await agent.raise(asking("Refund order 2?"));
  const reworded = await agent.raise(asking("Pay back order 3?"));
  await catchUp();
  const [into, from] = await groupsOf(member, [own, reworded]);
  await mergeGroups(member.actor, from, into);
  expect(await draftRule(member.actor, own.id)).toMatchObject({
    type: "question",
    agent: "billing-bot",
    wordings: ["Refund order 1?", "Pay back order 3?"],
    options: ["Yes", "No"],
    selected: ["No"],
  });
});

test("a call's draft covers exactly what was approved, and an alert's is an instruction", async () => {
  const { member, decided } = await createTeam();
  const edited = await decided(APPROVAL, editTo({ "shop/name": "north", amount: 30 }));
  expect(await draftRule(member.actor, edited.id)).toMatchObject({
    type: "call",
    tool: "refund",
    verdict: "approve",
    arguments: [
      { path: "/shop~1name", op: "eq", value: '"north"' },
      { path: "/amount", op: "eq", value: "30" },
    ],
  });
  const alert = await decided(ALERT, { verdict: "resume" });
  expect((await draftRule(member.actor, alert.id)).type).toBe("instruction");
});

test("a call's draft lists every argument seen: pinned, free, bounded or left out", async () => {
  const { agent, member, decided } = await createTeam();
  const refund = (order, amount, currency = "EUR") =>
    approvalOf(
      { order, amount, currency, reason: `Parcel ${order} was lost` },
      { context: { shop: "north" } },
    );
  await decided(refund(1, 45), APPROVE);
  await decided(refund(2, 90, "BTC"), APPROVE);
  await decided(refund(3, 200), REJECT);
  await agent.raise(approvalOf({ order: 4, amount: 5, quantity: 100_000 }));
  const { id } = await decided(refund(5, 20), APPROVE);
  expect(await draftRule(member.actor, id)).toMatchObject({
    arguments: [
      { path: "/amount", op: "lte", value: "45" },
      { path: "/currency", op: "eq", value: '"EUR"' },
      { path: "/$context/shop", op: "eq", value: '"north"' },
      { path: "/order", op: "free" },
      { path: "/reason", op: "free" },
      { path: "/quantity", op: "absent" },
    ],
    perDay: "10",
    repeatable: false,
  });
});

test("a replay counts what it would have answered, lists disagreement and saves nothing", async () => {
  const { agent, member, decided, newAgent } = await createTeam();
  await decided(approvalOf({ amount: 10 }), APPROVE);
  const refused = await decided(approvalOf({ amount: 20 }), { ...REJECT, note: "Fraud" });
  await decided(approvalOf({ amount: 500 }), REJECT);
  await agent.raise(APPROVAL);
  await (await newAgent("billing-bot", { test: true })).raise(APPROVAL);
  await (await newAgent("barred")).raise(APPROVAL);
  await member.patch("/agents/barred", { capabilities: { refund: "deny" } });
  const match = {
    tool: "refund",
    where: [{ path: "/amount", op: "lte", value: 50 }],
    free: ["/order"],
  };
  expect(await replayRule(member.actor, { match, answer: APPROVE })).toMatchObject({
    answered: 3,
    agreed: 1,
    differed: 1,
    heldBack: 1,
    differences: [{ id: refused.id, verdict: "reject", decidedByName: "Ada", words: "Fraud" }],
  });
  expect(await member.idsAt("/standing-answers")).toEqual([]);
});

test("a replay of a wording skips what it could not have answered", async () => {
  const { member, decided } = await createTeam();
  await decided(asking("REFUND order 1?"), choosing("Yes"));
  await decided(asking("Refund order 2?"), choosing("No"));
  await decided(asking("Refund order 3?", ["Now", "Later"]), choosing("Now"));
  await decided(asking("Never refund order 4?"), choosing("Yes"));
  const rule = { match: { question: "Refund order {id}?" }, answer: choosing("Yes") };
  expect(await replayRule(member.actor, rule)).toMatchObject({
    answered: 2,
    agreed: 1,
    differed: 1,
  });
});

test("a replay finds a tool whose name PostgreSQL cannot store", async () => {
  const { agent, member } = await createTeam();
  const tool = "re\0fund";
  await agent.raise(approvalOf({}, { tool }));
  expect((await replayRule(member.actor, { match: { tool }, answer: REJECT })).answered).toBe(1);
});
