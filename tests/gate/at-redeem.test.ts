import { expect, test } from "vitest";
import { reviewEscalation } from "@/lib/answering/review";
import { forgetOldCalls } from "@/lib/gate/forget";
import { current } from "../routing/support";
import { passTime, serveApi } from "../support/api";
import { atOnce, expectInvalid, expectProblem } from "../support/client";
import { DAY, saveRule } from "../support/insights";
import { APPROVE } from "../support/requests";
import { callOf, gatedTeam } from "./support";

serveApi();

const redeem = ({ agent }, { escalation }, more = {}) =>
  agent.attempt("redeem", escalation.id, { holder: crypto.randomUUID(), ...more });
const edit = (values) => ({ verdict: "edit", arguments: values });

test("no approval of a denied tool redeems, and the agent and the page say why", async () => {
  const team = await gatedTeam();
  const earlier = await team.gate(callOf("refund"));
  await team.decide(earlier, APPROVE);
  await team.set({ capabilities: { REFUND: "deny" } });
  const later = { escalation: await team.agent.raise(callOf("refund")) };
  const page = await reviewEscalation(await current(team.member), later.escalation.id);
  expect(page.policyBlock).toBe("denied");
  await team.decide(later, APPROVE);

  for (const approval of [earlier, later]) {
    const refused = await redeem(team, approval);
    expectProblem(refused, 409, "approval_void");
    expect(refused.body.escalation.message).toMatch(/Do not run.*denied/);
  }
  await team.set({ capabilities: { REFUND: null } });
  expect((await redeem(team, earlier)).status).toBe(200);
});

test.each([
  ["twoPerson", 409],
  ["alwaysReview", 200],
])(
  "once a tool is in %s, a rule's approval is void and one person's gives %i",
  async (list, status) => {
    const team = await gatedTeam();
    const match = { tool: "refund", free: [], where: [{ path: "/amount", op: "lte", value: 50 }] };
    await saveRule(team.member, { match, answer: APPROVE });
    const byRule = await team.gate(callOf("refund", { amount: 5 }));
    expect(byRule.escalation.decision.by.type).toBe("rule");
    const byPerson = await team.gate(callOf("refund", { amount: 500 }));
    await team.decide(byPerson, APPROVE);
    await team.member.patch("/organization", { [list]: ["refund"] });
    expectProblem(await redeem(team, byRule), 409, "approval_void");
    expect((await redeem(team, byPerson)).status).toBe(status);
  },
);

test.each(["is revoked", "meets a rule that rejects"])(
  "a rule's approval is void once that rule %s",
  async (change) => {
    const team = await gatedTeam();
    const match = { tool: "refund", free: ["*"] };
    const { id } = await saveRule(team.member, { match, answer: APPROVE });
    const call = await team.gate(callOf("refund"));
    if (change === "is revoked") await team.member.post(`/standing-answers/${id}/revoke`);
    else await saveRule(team.member, { match, answer: { verdict: "reject" } });
    expectProblem(await redeem(team, call), 409, "approval_void");
  },
);

test("a rejecting rule is not escaped by the way the arguments are written", async () => {
  const { agent, member, gate } = await gatedTeam();
  for (const condition of [
    { path: "/database", op: "eq", value: "prod" },
    { path: "/rows", op: "gt", value: 100 },
  ]) {
    await saveRule(member, {
      match: { tool: "look", where: [condition] },
      answer: { verdict: "reject" },
    });
  }
  for (const values of ['{"database":"prod"}', { database: ["test", "prod"] }, { rows: "5,000" }]) {
    expect((await gate(callOf("look", values))).escalation.decision.verdict).toBe("reject");
  }
  const flat = await agent.post("/gate", { key: "k", action: { tool: "look", database: "prod" } });
  expectInvalid(flat, "action.arguments", "/action/database");
});

test("a reworded reason does not make another call for a rule's once a day", async () => {
  const { member, gate } = await gatedTeam();
  await saveRule(member, { match: { tool: "refund", free: ["*"] }, answer: APPROVE });
  const statusFor = async (reason) =>
    (await gate(callOf("refund", { order: 1, reason }))).escalation.status;
  expect([await statusFor("Damaged"), await statusFor("It was damaged.")]).toEqual([
    "decided",
    "pending",
  ]);
});

test("two workers that describe one call differently never share its approval", async () => {
  const { agent } = await gatedTeam();
  const call = { derivedKey: { prefix: "run/refund", number: 1 }, action: { tool: "refund" } };
  const replies = await atOnce(4, (order) => agent.post("/gate", { ...call, summary: `${order}` }));
  for (const [order, { status, body }] of replies.entries()) {
    if (status === 200) expect(body.escalation.summary).toBe(`${order}`);
    else expect(status).toBe(409);
  }
  expect(await agent.idsAt("/escalations?status=pending")).toHaveLength(1);
});

test("a run that an earlier SDK began on this server is found by its successor", async () => {
  const team = await gatedTeam();
  const call = (summary) => ({ action: { tool: "notify" }, run: { id: "t" }, summary });
  for (const number of [1, 2]) {
    const old = await team.gate({ ...call(`Batch ${number}`), key: `t/notify/${number}` });
    const derivedKey = { prefix: "t/notify", number };
    const again = await team.gate({ ...call(`Batch ${number}`), derivedKey });
    expect(again.escalation.id).toBe(old.escalation.id);
  }
});

test("Promptise is refused an approval whose tool was denied meanwhile", async () => {
  const { agent, member, set } = await gatedTeam();
  await agent.post("/promptise/approvals", { request_id: "one", tool_name: "refund" });
  await member.perform("answer", (await member.idsAt("/escalations"))[0], APPROVE);
  await set({ capabilities: { refund: "deny" } });
  const { body } = await agent.get("/promptise/approvals/one");
  expect(body).toMatchObject({ approved: false, reason: expect.stringContaining("denied") });
});

test("an edit from 10 to 9,000 trips the cost limit, and counts once after it is raised", async () => {
  const team = await gatedTeam({ costPerDay: 100 });
  const refund = await team.gate(callOf("refund", { order: 7, amount: 10 }, { cost: 10 }));
  await team.decide(refund, edit({ order: 7, amount: 9000 }));
  expectProblem(await redeem(team, refund), 409, "agent_suspended");

  const alert = await team.gate(callOf("look"));
  expect(alert.escalation.alert.details).toMatchObject({ limit: 100, value: 9000 });
  expect(alert.escalation.action.arguments.amount).toBe(9000);
  await team.decide(alert, { verdict: "resume", limit: 9010 });
  const statuses = (await atOnce(5, () => redeem(team, refund))).map(({ status }) => status);
  expect(statuses.sort()).toEqual([200, 409, 409, 409, 409]);
  expect((await team.gate(callOf("look", 1, { cost: 10 }))).result).toBe("allow");
  expect((await team.gate(callOf("look", 2, { cost: 1 }))).escalation.kind).toBe("alert");
});

test.each([
  [{ plan: "basic" }, { plan: "enterprise" }],
  [
    { amount: 10, currency: "EUR" },
    { amount: 10, currency: "BTC" },
  ],
  [
    { price: 10, quantity: 1 },
    { price: 10, quantity: 900 },
  ],
])("where %j becomes %j, the agent must state the new cost", async (proposed, edited) => {
  const team = await gatedTeam({ costPerRun: 100 });
  const call = await team.gate(callOf("buy", proposed, { cost: 10, run: { id: "r" } }));
  await team.decide(call, edit(edited));
  expectInvalid(await redeem(team, call), "cost", "edited");
  expectProblem(await redeem(team, call, { cost: 9000 }), 409, "agent_suspended");
});

test("without a cost limit, an edit needs no cost", async () => {
  const team = await gatedTeam();
  const call = await team.gate(callOf("buy", { plan: "basic" }, { cost: 10 }));
  await team.decide(call, edit({ plan: "enterprise" }));
  expect((await redeem(team, call)).status).toBe(200);
});

test("an allowed, irreversible call is allowed to one holder, for good", async () => {
  const { gate, set } = await gatedTeam({}, { irreversible: ["search"] });
  const results = async (call) => (await atOnce(4, () => gate(call))).map(({ result }) => result);
  const call = callOf("search");
  expect(await results({ ...call, checkOnly: true })).toEqual(Array(4).fill("allow"));
  expect(await results({ ...call, holder: "first" })).toEqual(Array(4).fill("allow"));
  expect(await gate({ ...call, holder: "second" })).toMatchObject({
    result: "deny",
    message: expect.stringContaining("may have run"),
  });
  const saysSo = callOf("look", {}, { irreversible: true });
  expect((await results(saysSo)).sort()).toEqual(["allow", "deny", "deny", "deny"]);
  expect(await results(callOf("look"))).toEqual(Array(4).fill("allow"));

  passTime(40 * DAY);
  await forgetOldCalls();
  await set({ capabilities: { search: "approve" } });
  expect((await gate(call)).result).toBe("deny");
});
