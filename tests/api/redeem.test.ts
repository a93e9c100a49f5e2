import { expect, test } from "vitest";
import { passTime, serveApi } from "../support/api";
import { atOnce, expectInvalid, expectProblem, tally } from "../support/client";
import { APPROVAL, APPROVE, CHOOSE_EU, QUESTION, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

const ONE = { holder: "one" };
const TWO = { holder: "two" };

async function approved(fields = {}) {
  const team = await createTeam();
  const { id } = await team.decided({ ...APPROVAL, ...fields }, APPROVE);
  return { ...team, id };
}

test("of many workers one gets the call", async () => {
  const { agent, id } = await approved();
  const replies = await atOnce(20, (index) =>
    agent.attempt("redeem", id, { holder: `worker ${index}` }),
  );
  expect(tally(replies)).toEqual({ 200: 1, 409: 19 });
  expect(replies.find(({ status }) => status === 200).body).toEqual(APPROVAL.action);
  expect(replies.filter(({ body }) => body.code === "already_redeemed")).toHaveLength(19);
});

test("a worker restarted after redeeming does not run it again, and the outcome is unknown", async () => {
  const { agent, member, id } = await approved({ key: "k" });
  await agent.perform("redeem", id, ONE);
  expect((await agent.raise({ ...APPROVAL, key: "k" })).id).toBe(id);
  expectProblem(await agent.attempt("redeem", id, TWO), 409, "already_redeemed");
  expect(await member.idsAt("/escalations?view=outcome_unknown")).toEqual([id]);
  await agent.perform("result", id, { status: "succeeded" });
  expect(await member.idsAt("/escalations?view=outcome_unknown")).toEqual([]);
});

test("the holder may repeat the request until a result exists", async () => {
  const { agent, id } = await approved();
  await agent.perform("redeem", id, ONE);
  expect(await agent.perform("redeem", id, ONE)).toEqual(APPROVAL.action);
  await agent.perform("result", id, { status: "failed" });
  expectProblem(await agent.attempt("redeem", id, ONE), 409, "already_redeemed");
});

test("only an approval can be redeemed or have a result", async () => {
  const { agent, decided } = await createTeam();
  const others = [
    await agent.raise(APPROVAL),
    await decided(APPROVAL, REJECT),
    await decided(APPROVAL, { verdict: "return", note: "Why?" }),
    await decided(QUESTION, CHOOSE_EU),
  ];
  for (const { id } of others) {
    expectProblem(await agent.attempt("redeem", id, ONE), 409, "not_approved");
    expectProblem(await agent.attempt("result", id, { status: "succeeded" }), 409, "not_approved");
  }
});

test("preconditions must be confirmed", async () => {
  const { agent, id } = await approved({ preconditions: ["The order is open"] });
  for (const preconditionsHold of [undefined, false]) {
    expectInvalid(
      await agent.attempt("redeem", id, { ...ONE, preconditionsHold }),
      "preconditionsHold",
    );
  }
  expect((await agent.attempt("redeem", id, { ...TWO, preconditionsHold: true })).status).toBe(200);
});

test("a stale result voids the approval", async () => {
  const { agent, id } = await approved();
  expect((await agent.perform("result", id, { status: "stale" })).message).toContain("void");
  expectProblem(await agent.attempt("redeem", id, ONE), 409, "approval_void");
});

test("validFor counts from the decision, and does not cut off the holder", async () => {
  const { agent, member } = await createTeam();
  const [taken, left] = await atOnce(2, () => agent.raise({ ...APPROVAL, validFor: 600 }));
  passTime(86_400);
  for (const { id } of [taken, left]) await member.perform("answer", id, APPROVE);
  passTime(300);
  await agent.perform("redeem", taken.id, ONE);
  passTime(301);
  expect((await agent.attempt("redeem", taken.id, ONE)).status).toBe(200);
  const lapsed = await agent.attempt("redeem", left.id, ONE);
  expectProblem(lapsed, 409, "approval_void");
  expect(lapsed.body.escalation.message).toContain("lapsed");
});

test("a result needs a redemption, and cannot be changed afterwards", async () => {
  const { agent, member, id } = await approved();
  const result = { status: "succeeded", detail: { refund: "re_1" } };
  expectProblem(await agent.attempt("result", id, result), 409, "not_redeemed");
  await agent.perform("redeem", id, ONE);
  await agent.perform("result", id, result);
  for (const status of ["failed", "stale"]) {
    expectProblem(await agent.attempt("result", id, { status }), 409, "result_conflict");
  }
  expect((await member.read(id)).result).toMatchObject(result);
});

test("after a redeem, only the holder can say that the call did not run", async () => {
  const { agent, member, id } = await approved();
  await agent.perform("redeem", id, ONE);
  for (const holder of [{}, TWO]) {
    expectProblem(
      await agent.attempt("result", id, { status: "stale", ...holder }),
      409,
      "already_redeemed",
    );
  }
  expect(await member.idsAt("/escalations?view=outcome_unknown")).toEqual([id]);
  expect((await agent.perform("result", id, { status: "stale", ...ONE })).result.status).toBe(
    "stale",
  );
});
