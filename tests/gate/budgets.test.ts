import { expect, test } from "vitest";
import { reviewEscalation } from "@/lib/answering/review";
import { forgetOldCalls } from "@/lib/gate/forget";
import { db } from "@/lib/platform/db";
import { passTime, serveApi, untilWaiting } from "../support/api";
import { atOnce, expectInvalid, expectProblem } from "../support/client";
import { atGate, callOf, gatedTeam, RESUME } from "./support";

serveApi();

const DAY = 86_400;
const inRun = (id: string, extra = {}) => callOf("look", {}, { run: { id }, ...extra });

test("50 starts at once against 10 a day allow 10 and raise one alert, and a new limit releases the rest", async () => {
  const { start, member, decide, status } = await gatedTeam({ runsPerDay: 10 });
  const replies = await atOnce(50, (index) => start(`run-${index}`));
  const held = [...replies.keys()].filter((index) => replies[index].result === "escalated");
  expect(replies.filter(({ result }) => result === "allow")).toHaveLength(10);
  expect(held).toHaveLength(40);
  const alerts = new Set(held.map((index) => replies[index].escalation.id));
  expect(await member.idsAt("/escalations")).toEqual([...alerts]);
  const tripped = replies[held[0]];
  expect(tripped.escalation.alert).toEqual({
    type: "budget",
    subject: "runsPerDay",
    details: { limit: 10, value: 11 },
  });

  const waiting = Promise.all(held.map((index) => start(`run-${index}`, 30)));
  await untilWaiting(`escalation:${tripped.escalation.id}`);
  await decide(tripped, { ...RESUME, limit: 50 });
  expect((await waiting).map(({ result }) => result)).toEqual(Array(40).fill("allow"));
  expect(await status()).toMatchObject({ state: "running", today: { runs: 50 } });
  expect((await member.get("/agents/billing-bot")).body.limits).toEqual({ runsPerDay: 50 });
});

test.each([
  ["toolCallsPerRun", 2, {}],
  ["toolCallsPerDay", 2, {}],
  ["costPerRun", 0.3, { cost: 0.15 }],
  ["costPerDay", 0.3, { cost: "0.15" }],
  ["irreversiblePerRun", 2, { irreversible: true }],
])(
  "%s refuses the call that would cross it, and counts a retry once",
  async (name, limit, extra) => {
    const { gate, decide } = await gatedTeam({ [name]: limit });
    const first = { ...inRun("a", extra), holder: "one" };
    for (const call of [first, first, first, inRun("a", extra)]) {
      expect((await gate(call)).result).toBe("allow");
    }
    const tripped = await gate(inRun("a", extra));
    expect(tripped).toMatchObject({
      result: "escalated",
      escalation: { kind: "alert", alert: { subject: name, details: { limit, tool: "look" } } },
    });
    await decide(tripped, RESUME);
    const inAnother = await gate(inRun("b", extra));
    expect(inAnother.result).toBe(name.endsWith("PerRun") ? "allow" : "escalated");
  },
);

test("costs add up as decimals do, and a free call runs on a spent budget", async () => {
  const { gate } = await gatedTeam({ costPerDay: 0.3 });
  for (const cost of [0.1, 0.2, 0, undefined]) {
    expect((await gate(callOf("look", {}, { cost }))).result).toBe("allow");
  }
});

test("a tool that a manager marked irreversible counts, whatever the call says", async () => {
  const { gate } = await gatedTeam({ irreversiblePerRun: 0 }, { irreversible: ["look"] });
  expect((await gate(callOf("search"))).result).toBe("allow");
  expect((await gate(inRun("a", { irreversible: false }))).result).toBe("escalated");
});

test("calls that name no run belong to the open one, or else to the day", async () => {
  const { gate, start, end } = await gatedTeam({ toolCallsPerRun: 1 });
  for (const id of ["a", "b"]) {
    await start(id);
    expect((await gate(callOf("look"))).result).toBe("allow");
    await end({}, id);
  }
  expect((await gate(callOf("look"))).result).toBe("allow");
  expect((await gate(callOf("look"))).result).toBe("escalated");
});

test("the alert warns that a plain resume would trip again, until the day or the limit changes", async () => {
  const { start, member, set, decide } = await gatedTeam({ runsPerDay: 1 });
  await start("a");
  const tripped = await start("b");
  const budget = async () =>
    (await reviewEscalation(member.actor, tripped.escalation.id)).prospect.budget;
  expect(await budget()).toEqual({ limit: 1, needed: 2, tripsAgain: true });
  await set({ limits: { runsPerDay: 2 } });
  expect((await budget()).tripsAgain).toBe(false);
  await set({ limits: { runsPerDay: 1 } });
  passTime(DAY);
  expect((await budget()).tripsAgain).toBe(false);
  expect((await start("b")).result).toBe("escalated");
  await decide(tripped, RESUME);
  expect((await start("b")).result).toBe("allow");
});

test("a new limit needs a manager and must suit the check, or nothing changes", async () => {
  const { start, member, newMember, status } = await gatedTeam({ runsPerDay: 0 });
  const { id } = (await start("a")).escalation;
  const operator = await newMember("operator");
  expectProblem(await operator.attempt("answer", id, { ...RESUME, limit: 5 }), 403, "forbidden");
  expectInvalid(await member.attempt("answer", id, { ...RESUME, limit: 1.5 }), "limit", "whole");
  expect((await status()).state).toBe("suspended");
  const misspelt = await member.patch("/agents/billing-bot", { limits: { runsADay: 1 } });
  expectInvalid(misspelt, "limits", "runsADay");
});

test("a test key neither spends the live budget nor suspends the live agent", async () => {
  const { start, newAgent, status } = await gatedTeam({ runsPerDay: 1 });
  const tester = atGate(await newAgent("billing-bot", { test: true }));
  await tester.start("a");
  expect((await tester.start("b")).escalation.test).toBe(true);
  expect((await start("a")).result).toBe("allow");
  expect(await status()).toMatchObject({ state: "running", testState: "suspended" });
});

test("keys and runs are forgotten after 30 days", async () => {
  const { gate, agent } = await gatedTeam();
  const where = { where: { agentId: agent.actor.id } };
  const kept = async () => (await db().gatedCall.count(where)) + (await db().run.count(where));
  await gate(inRun("a"));
  passTime(29 * DAY);
  await forgetOldCalls();
  expect(await kept()).toBe(2);
  passTime(2 * DAY);
  await forgetOldCalls();
  expect(await kept()).toBe(0);
});

test("each new attempt at a failed call counts, and a refused one does not", async () => {
  const { gate, decide, agent, status } = await gatedTeam({ toolCallsPerDay: 1 });
  const call = callOf("refund");
  const { escalation } = await gate(call);
  expectProblem(
    await agent.post("/gate", { ...callOf("look"), supersedes: "none" }),
    404,
    "not_found",
  );
  await decide({ escalation }, { verdict: "approve" });
  await agent.perform("redeem", escalation.id, { holder: "a" });
  const again = { ...call, supersedes: escalation.id };
  expectProblem(await agent.post("/gate", again), 409, "already_redeemed");
  expect((await status()).state).toBe("running");
  await agent.perform("result", escalation.id, { status: "failed" });
  expect((await gate(again)).escalation.kind).toBe("alert");
});

test("a call that was raised directly counts once it comes to the gate", async () => {
  const { gate, agent } = await gatedTeam({ toolCallsPerDay: 0 });
  const call = callOf("refund");
  await agent.raise(call);
  expect((await gate(call)).escalation.kind).toBe("alert");
});

test("raising the limit from an alert never lowers what a colleague has set since", async () => {
  const { start, member, set } = await gatedTeam({ runsPerDay: 0 });
  const { id } = (await start("a")).escalation;
  await set({ limits: { runsPerDay: 100 } });
  expectProblem(await member.attempt("answer", id, { ...RESUME, limit: 2 }), 409, "stale");
});
