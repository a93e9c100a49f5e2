import { expect, test } from "vitest";
import { inSeconds, passTime, serveApi } from "../support/api";
import { expectInvalid, expectProblem } from "../support/client";
import { asking, choosing, raiseMany, saveRule } from "../support/insights";
import { APPROVAL, APPROVE, approvalOf, BLOCKER, REJECT } from "../support/requests";
import { GITHUB_TOKEN } from "../support/secrets";
import { historyOf } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

const upTo = (value) => ({
  tool: "refund",
  where: [{ path: "/amount", op: "lte", value }],
  free: ["/order"],
});
const SMALL_REFUNDS = { match: upTo(50), answer: APPROVE, repeatable: true };
const DELETE_LOGS = { match: { question: "Delete the logs?" }, answer: choosing("Yes") };

async function teamWith(...rules) {
  const team = await createTeam();
  const saved = [];
  for (const rule of rules) saved.push(await saveRule(team.member, rule));
  const statusOf = async (request) => (await team.agent.raise(request)).status;
  return { ...team, saved, statusOf };
}

test("a match is decided in the raise, recorded, and redeemed like any approval", async () => {
  const { agent, member } = await teamWith(SMALL_REFUNDS);
  const { id, decision } = await agent.raise(APPROVAL);
  const by = { type: "rule", name: "Ada's standing answer" };
  expect(decision).toMatchObject({ verdict: "approve", overridden: null, by });
  expect((await historyOf(id)).slice(0, 2)).toEqual([
    "raised by billing-bot",
    "decided by Ada's standing answer",
  ]);
  expect(await member.idsAt("/escalations?view=inbox")).toEqual([]);
  expect(await agent.perform("redeem", id, { holder: "one" })).toMatchObject(APPROVAL.action);
  expectProblem(await agent.attempt("redeem", id, { holder: "two" }), 409, "already_redeemed");
});

test("refunds up to 50 cover no more, no string, no missing amount and no other tool", async () => {
  const { statusOf } = await teamWith(SMALL_REFUNDS);
  const written = (amount) => `{"action": {"tool": "refund", "arguments": {"amount": ${amount}}}}`;
  for (const amount of ["50", "50.00", "5e1"])
    expect(await statusOf(written(amount))).toBe("decided");
  for (const amount of ["500", '"50"', "null", "[50]", "true", "50.000000000000000001"]) {
    expect(await statusOf(written(amount)), amount).toBe("pending");
  }
  expect(await statusOf(approvalOf({ order: 812 }))).toBe("pending");
  expect(await statusOf(approvalOf({ amount: 5 }, { tool: "charge" }))).toBe("pending");
});

test("a saved condition keeps every digit", async () => {
  const where = '[{"path": "/account", "op": "in", "value": [2512292042121000001]}]';
  const { statusOf } = await teamWith(
    `{"match": {"tool": "pay", "where": ${where}, "free": []}, "answer": {"verdict": "approve"}}`,
  );
  const paying = (account) => `{"action": {"tool": "pay", "arguments": {"account": ${account}}}}`;
  expect(await statusOf(paying("2512292042121000001"))).toBe("decided");
  expect(await statusOf(paying("2512292042121000002"))).toBe("pending");
});

test("a wording ignores case and spacing, but nothing else", async () => {
  const { statusOf } = await teamWith(DELETE_LOGS);
  expect(await statusOf(asking("  DELETE the\nlogs ?"))).toBe("decided");
  expect(await statusOf(asking("Don't delete the logs?"))).toBe("pending");
  expect(await statusOf(asking("Delete the logs? And the backups?"))).toBe("pending");
});

test("it answers only while its option is on offer, and never in part", async () => {
  const { agent, statusOf } = await teamWith(DELETE_LOGS);
  const { decision } = await agent.raise(asking("Delete the logs?", ["Later", "yes"]));
  expect(decision.answers).toMatchObject([{ selected: ["yes"] }]);
  expect(await statusOf(asking("Delete the logs?", ["Archive", "Keep"]))).toBe("pending");
  const questions = ["Delete the logs?", "And the backups?"].flatMap(
    (one) => asking(one).questions,
  );
  expect(await statusOf({ questions })).toBe("pending");
});

test("an answer that names one wording also serves the others", async () => {
  const question = ["Delete the logs?", "Remove the logs?"];
  const answer = { answers: [{ question: question[0], selected: ["Yes"] }] };
  const { statusOf } = await teamWith({ match: { question }, answer });
  expect(await statusOf(asking(question[1]))).toBe("decided");
});

test("a placeholder takes an id, and without one the id must be the same", async () => {
  const question = ["Cancel order {id}?", "Ship order 812?"];
  const { statusOf } = await teamWith({ match: { question }, answer: choosing("Yes") });
  expect(await statusOf(asking("Cancel order A-77?"))).toBe("decided");
  for (const other of ["Cancel order all?", "Cancel order 1 and 2?", "Ship order 813?"]) {
    expect(await statusOf(asking(other)), other).toBe("pending");
  }
});

test("a blocker is matched by its title", async () => {
  const note = "Add up its lines";
  const { agent } = await teamWith({ match: { question: BLOCKER.title }, answer: { note } });
  expect((await agent.raise(BLOCKER)).decision).toMatchObject({ verdict: "answer", note });
});

test("rules that agree decide, and rules that disagree leave it to a person", async () => {
  const { statusOf } = await teamWith(
    SMALL_REFUNDS,
    { match: upTo(30), answer: { ...APPROVE, note: "Small" } },
    { match: upTo(5), answer: REJECT },
    DELETE_LOGS,
    { ...DELETE_LOGS, answer: choosing("No") },
  );
  expect(await statusOf(approvalOf({ amount: 20 }))).toBe("decided");
  expect(await statusOf(approvalOf({ amount: 1 }))).toBe("pending");
  expect(await statusOf(asking("Delete the logs?"))).toBe("pending");
});

test.each([
  ["denied", "/agents/billing-bot", { capabilities: { Refund: "deny" } }],
  ["always reviewed", "/organization", { alwaysReview: ["REFUND"] }],
])("a tool that is %s can be rejected by rule, but not approved", async (_how, path, change) => {
  const large = { tool: "refund", where: [{ path: "/amount", op: "gt", value: 50 }] };
  const { agent, member, statusOf } = await teamWith(SMALL_REFUNDS, {
    match: large,
    answer: REJECT,
  });
  await member.patch(path, change);
  expect(await statusOf(APPROVAL)).toBe("pending");
  expect((await agent.raise(approvalOf({ amount: 51 }))).decision).toMatchObject(REJECT);
  expect((await agent.get("/guidance")).body.text).not.toContain("approved at once");
});

test("it keeps to its agent and its organization", async () => {
  const { statusOf, newAgent, saved } = await teamWith({ ...SMALL_REFUNDS, agent: "billing-bot" });
  const strangers = await createTeam();
  expect(await statusOf(APPROVAL)).toBe("decided");
  expect((await (await newAgent("other")).raise(APPROVAL)).status).toBe("pending");
  expect((await strangers.agent.raise(APPROVAL)).status).toBe("pending");
  const revocation = await strangers.member.post(`/standing-answers/${saved[0].id}/revoke`);
  expectProblem(revocation, 404, "not_found");
});

test("it stops at its expiry, or at once when revoked, and keeps its hits", async () => {
  const team = await teamWith({ ...SMALL_REFUNDS, expiresAt: inSeconds(600) }, DELETE_LOGS);
  const { agent, member, statusOf, saved } = team;
  await raiseMany(agent, 3, { ...APPROVAL, key: "retried" });
  await agent.raise(APPROVAL);
  await (await team.newAgent("billing-bot", { test: true })).raise(APPROVAL);
  const { id } = await agent.raise(asking("Delete the logs?"));

  await member.post(`/standing-answers/${saved[1].id}/revoke`);
  expect(await statusOf(asking("Delete the logs?"))).toBe("pending");
  expect((await agent.read(id)).status).toBe("decided");
  passTime(601);
  expect(await statusOf(APPROVAL)).toBe("pending");
  expect((await member.get("/standing-answers")).body.items).toMatchObject([
    { owner: "Ada", status: "revoked", hits: 1 },
    { owner: "Ada", status: "expired", hits: 2 },
  ]);
  expect((await agent.get("/guidance")).body).toEqual({ items: [], text: "" });
});

test("one human decision, five by rule and three redeliveries are one human decision", async () => {
  const { agent, member, decided } = await createTeam();
  const request = { ...APPROVAL, key: "first" };
  await decided(request, APPROVE);
  await saveRule(member, SMALL_REFUNDS);
  await raiseMany(agent, 5, APPROVAL);
  await raiseMany(agent, 3, request);
  expect((await member.get("/metrics")).body).toMatchObject({
    raised: 6,
    humanDecisions: 1,
    ruleDecisions: 5,
    override: { overridden: 0, of: 1, rate: 0 },
  });
});

test("guidance has the agent's own rules, instructions and capabilities", async () => {
  const instruction = "Round to whole cents.";
  const { agent, member, newAgent } = await teamWith(DELETE_LOGS, SMALL_REFUNDS, { instruction });
  await newAgent("other");
  await saveRule(member, { agent: "other", instruction: "Not for billing." });
  const capabilities = { look: "allow", wire: "allow", drop: "allow", DROP: "deny" };
  await member.patch("/agents/billing-bot", { capabilities });
  await member.patch("/organization", { alwaysReview: ["wire"] });
  const { items, text } = (await agent.get("/guidance")).body;
  expect(items.map((item) => item.text)).toEqual([
    'Do not ask "Delete the logs?". The answer is: Yes',
    expect.stringContaining(
      "amount is at most 50, with any order and no other arguments is approved at once",
    ),
    instruction,
    "You may call these tools without asking: look.",
    "Get approval for each call of these tools: wire.",
    "Never call these tools, and do not ask to: DROP, drop.",
  ]);
  for (const item of items) expect(text).toContain(item.text);
});

test.each([
  ["answer.verdict", { match: upTo(50), answer: { verdict: "edit", arguments: {} } }],
  ["answer", { match: upTo(50) }],
  ["match", { match: { question: "Go?", tool: "refund" }, answer: APPROVE }],
  ["match.where[0].value", { match: upTo("50"), answer: APPROVE }],
  [
    "match.where[0].value",
    { match: { tool: "refund", where: [{ path: "/amount", op: "eq" }] }, answer: APPROVE },
  ],
  ["match.free", { match: { tool: "refund" }, answer: APPROVE }],
  ["match.free[0]", { match: { tool: "refund", free: ["order"] }, answer: APPROVE }],
  ["match.where[0]", { match: upTo(-5), answer: APPROVE }],
  ["match", { ...DELETE_LOGS, match: { question: "Give a €{id} credit?" } }],
  ["match.maxAmount", { ...DELETE_LOGS, match: { question: "Give {amount} EUR?" } }],
  ["perDay", { match: upTo(50), answer: REJECT, perDay: 5 }],
  ["sumPerDay", { ...DELETE_LOGS, sumPerDay: { path: "/amount", value: 5 } }],
  ["expiresAt", { ...SMALL_REFUNDS, expiresAt: "2001-01-01T00:00:00Z" }],
  ["", { instruction: `Sign in with ${GITHUB_TOKEN.text}` }],
])("a mistake at '%s' is refused", async (path, rule) => {
  const { member } = await createTeam();
  expectInvalid(await member.post("/standing-answers", rule), path);
});

test("a misspelt condition list is refused, rather than approving every call", async () => {
  const { member } = await createTeam();
  const match = { tool: "refund", conditions: upTo(50).where };
  expectProblem(
    await member.post("/standing-answers", { match, answer: APPROVE }),
    422,
    "invalid_input",
  );
});
