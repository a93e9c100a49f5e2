import { expect, test } from "vitest";
import { forgetOldCalls } from "@/lib/escalations/gate/forget";
import { reviewEscalation } from "@/lib/escalations/review";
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
    expect(refused.body.escalation.message).toMatch(/must not run.*denied/);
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
