import { expect, test } from "vitest";
import { findPrecedent } from "@/lib/insights/precedent";
import { config } from "@/lib/platform/config";
import { replayRule } from "@/lib/standing-answers/replay";
import { buildFirst, call, serverForTest } from "../server/support";
import { passTime, serveApi } from "../support/api";
import { atOnce } from "../support/client";
import { DAY, raiseMany, saveRule } from "../support/insights";
import { APPROVE, approvalOf } from "../support/requests";
import { createTeam } from "../support/team";

buildFirst();
serveApi();

const ANY_REFUND = { match: { tool: "refund", free: ["*"] }, answer: APPROVE };
const refund = (order, amount = 1) => approvalOf({ order, amount });
const countDecided = (raised) => raised.filter(({ status }) => status === "decided").length;

async function teamWith(limits) {
  const team = await createTeam();
  await saveRule(team.member, { ...ANY_REFUND, ...limits });
  const statusOf = async (request) => (await team.agent.raise(request)).status;
  return { ...team, statusOf };
}

test("an identical call is approved once a day, even by two rules, and the item says so", async () => {
  const { agent, member, statusOf } = await teamWith({});
  await saveRule(member, ANY_REFUND);
  const raised = await raiseMany(agent, 20, refund(1));
  expect(countDecided(raised)).toBe(1);
  const { id } = raised.find(({ status }) => status === "pending");
  expect((await findPrecedent(member.actor, id)).ruleNotes).toMatchObject([
    { reasons: [expect.stringContaining("this same call")] },
  ]);
  expect(await statusOf({ ...approvalOf({ amount: 1.0, order: 1 }), title: "Again" })).toBe(
    "pending",
  );
  expect(await statusOf(refund(2))).toBe("decided");
  passTime(DAY);
  expect(await statusOf(refund(1))).toBe("decided");
});

test("a retry counts once, a successor counts, and test keys count apart", async () => {
  const { agent, newAgent, statusOf } = await teamWith({ perDay: 3, repeatable: true });
  const rehearsal = await newAgent("billing-bot", { test: true });
  expect(countDecided(await raiseMany(rehearsal, 5, refund(1)))).toBe(3);
  const keyed = { ...refund(1), key: "once" };
  const [first] = await raiseMany(agent, 5, keyed);
  const successors = await raiseMany(agent, 3, { ...refund(2), key: "next", supersedes: first.id });
  expect(countDecided(successors)).toBe(3);
  expect([await statusOf(refund(3)), await statusOf(refund(4))]).toEqual(["decided", "pending"]);
  expect(await statusOf(keyed)).toBe("decided");
  expect(await statusOf({ ...refund(5), key: "last", supersedes: successors[0].id })).toBe(
    "pending",
  );
});

test("a daily total is exact, and takes only amounts that it can count", async () => {
  const { statusOf } = await teamWith({ sumPerDay: { path: "/amount", value: 0.3 } });
  for (const amount of ["-5", '"0.1"', "null", "0.31", "1e999999", "1e-999999"]) {
    const request = `{"action": {"tool": "refund", "arguments": {"amount": ${amount}}}}`;
    expect(await statusOf(request), amount).toBe("pending");
  }
  const statuses = [];
  for (const amount of [0.1, 0.25, 0.2, 0.01]) statuses.push(await statusOf(refund(1, amount)));
  expect(statuses).toEqual(["decided", "pending", "decided", "pending"]);
});

test("a replay counts what would have been past the limits", async () => {
  const { agent, member } = await createTeam();
  for (const order of [1, 1, 2, 3]) await agent.raise(refund(order));
  expect(await replayRule(member.actor, { ...ANY_REFUND, perDay: 2 })).toMatchObject({
    answered: 2,
    overLimit: 2,
  });
});

test("limits are exact across replicas", async () => {
  const { databaseUrl, secret, url } = config();
  const other = await serverForTest({ DATABASE_URL: databaseUrl, HOLDPOINT_SECRET: secret });
  for (const [limits, requestFor, expected] of [
    [{ perDay: 25 }, (index) => refund(index), 25],
    [{ sumPerDay: { path: "/amount", value: 100 } }, (index) => refund(index, 7), 14],
    [{}, (index) => refund(index >> 1), 30],
  ]) {
    const { agent } = await teamWith(limits);
    const raised = await atOnce(60, async (index) => {
      const reply = await call(
        index % 2 ? url : other.url,
        agent.key,
        "/escalations",
        requestFor(index),
      );
      expect(reply.status).toBe(201);
      return reply.json();
    });
    expect(countDecided(raised)).toBe(expected);
  }
}, 60_000);
