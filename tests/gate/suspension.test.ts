import { expect, test } from "vitest";
import { inSeconds, passTime, serveApi } from "../support/api";
import { connect } from "../support/channels";
import { expectProblem } from "../support/client";
import { fakePagerDuty } from "../support/fakes/pagerduty";
import { fakeReceiver } from "../support/fakes/webhook";
import { APPROVE, BLOCKER } from "../support/requests";
import { everythingStored, historyOf } from "../support/stored";
import { callOf, gatedTeam, RESUME, STOP } from "./support";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

test("the agent cannot withdraw, supersede, expire or forge its way out", async () => {
  const { gate, agent, member } = await gatedTeam({ toolCallsPerDay: 0 });
  const lookalike = { alert: { type: "budget", subject: "toolCallsPerDay" } };
  const own = await agent.raise(lookalike);
  const { id } = (await gate(callOf("look", {}, { expiresAt: inSeconds(5) }))).escalation;
  expect(id).not.toBe(own.id);
  expectProblem(await agent.attempt("withdraw", id), 403, "forbidden");
  expectProblem(await agent.attempt("answer", id, RESUME), 403, "forbidden");
  expectProblem(await agent.post("/escalations", { ...BLOCKER, supersedes: id }), 403, "forbidden");
  await member.perform("answer", own.id, RESUME);
  passTime(60);
  expect((await gate(callOf("search"))).escalation).toMatchObject({ id, status: "pending" });
});

test("the alert never takes the call's key, and hides what the call asked to hide", async () => {
  const { gate, decide, member } = await gatedTeam({ toolCallsPerDay: 0 });
  const call = callOf(
    "refund",
    { ssn: "a private value" },
    { sensitive: ["/action/arguments/ssn"] },
  );
  const tripped = await gate(call);
  expect(tripped.escalation.key).toBeUndefined();
  expect((await member.get(`/escalations/${tripped.escalation.id}`)).text).not.toContain(
    "a private value",
  );
  await decide(tripped, { ...RESUME, limit: 1 });
  expect((await gate(call)).escalation).toMatchObject({ kind: "approval", key: call.key });
});

test("after stop the gate denies, until a person resumes the agent", async () => {
  const { gate, start, decide, member, set, status } = await gatedTeam({ toolCallsPerDay: 0 });
  const tripped = await gate(callOf("look"));
  const waiting = gate(callOf("look"), 30);
  await decide(tripped, STOP);
  await set({ limits: { toolCallsPerDay: null } });
  for (const reply of [await waiting, await gate(callOf("look")), await start("a")]) {
    expect(reply).toMatchObject({
      result: "deny",
      message: expect.stringContaining("Ada stopped"),
    });
  }
  expect((await status()).state).toBe("stopped");
  expect((await member.post("/agents/billing-bot/resume")).body.state).toBe("running");
  expect((await gate(callOf("look"))).result).toBe("allow");
});

test("a person's suspension holds calls and approvals alike, and resuming frees them", async () => {
  const { gate, decide, member, agent } = await gatedTeam();
  const approval = await gate(callOf("refund"));
  await decide(approval, APPROVE);
  const suspend = async () =>
    (await member.post("/agents/billing-bot/suspend", { note: "Wait" })).body;
  const { alert } = await suspend();
  expect(await suspend()).toMatchObject({ state: "suspended", alert });
  const redeem = () => agent.attempt("redeem", approval.escalation.id, { holder: "a" });
  expectProblem(await redeem(), 409, "agent_suspended");

  const waiting = gate(callOf("look"), 30);
  await member.post("/agents/billing-bot/resume");
  expect((await waiting).result).toBe("allow");
  expect((await redeem()).status).toBe(200);
  expect(await historyOf(alert)).toEqual(
    expect.arrayContaining(["suspended by Ada", "decided by Ada"]),
  );
});

test("80%, suspension and resumption are notices, and only the trip pages", async () => {
  const { start, decide, member } = await gatedTeam({ runsPerDay: 5 });
  const [receiver, pager] = [await fakeReceiver(), await fakePagerDuty()];
  const [hook, onCall] = [await connect(member, receiver), await connect(member, pager)];
  const events = async (channel) => (await channel.log()).map(({ event }) => event);
  for (const id of "abc") await start(id);
  expect(await events(hook)).toEqual([]);
  for (const id of "dde") await start(id);
  expect(await events(hook)).toEqual(["budget_warning"]);
  expect(await receiver.next()).toMatchObject({
    type: "agent.budget_warning",
    data: { agent: "billing-bot", name: "runsPerDay", limit: 5, value: 4 },
  });
  await member.post("/agents/billing-bot/suspend");
  await member.post("/agents/billing-bot/resume");
  expect(await events(onCall)).toEqual([]);

  const tripped = await start("f");
  expect(await events(onCall)).toEqual(["raised"]);
  await decide(tripped, RESUME);
  await Promise.all([hook.settled(), onCall.after(1)]);
  expect(
    receiver
      .takeAll()
      .map(({ type }) => type)
      .toSorted(),
  ).toEqual([
    ...["agent.resumed", "agent.resumed", "agent.suspended", "agent.suspended"],
    ...["escalation.decided", "escalation.raised"],
  ]);
  pager.takeAll();
});

test("a tool whose name is hidden stays hidden in its alert and on its agent's page", async () => {
  const { gate } = await gatedTeam({ repeatedCalls: 2 });
  for (const _ of "12") await gate(callOf("pay_ZZ998877", {}, { sensitive: ["/action/tool"] }));
  expect(await everythingStored()).toContain("the same call to [hidden]");
  expect(await everythingStored()).not.toContain("ZZ998877");
});
