import { expect, test } from "vitest";
import { findPrecedent } from "@/lib/insights/precedent";
import { replayRule } from "@/lib/standing-answers/replay";
import { serveApi } from "../support/api";
import { asking, choosing, saveRule } from "../support/insights";
import { APPROVE, approvalOf, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

const UP_TO_50 = { path: "/amount", op: "lte", value: 50 };
const IN_EUR = { path: "/currency", op: "eq", value: "EUR" };
const REFUNDS = {
  match: { tool: "refund", where: [UP_TO_50, IN_EUR], free: ["/order"] },
  answer: APPROVE,
};
const YES = choosing("Yes");
const FEED = "Import failed on the supplier feed";

const refund = (values = {}, action = {}) =>
  approvalOf({ order: 1, amount: 5, currency: "EUR", ...values }, action);
const rejecting = (...where) => ({ match: { tool: "refund", where }, answer: REJECT });
const skip = (question) => ({ questions: [{ ...asking("Skip it?").questions[0], ...question }] });

/** `why` gives the reasons shown on an item, or "decided". */
async function teamWith(...rules) {
  const team = await createTeam();
  const saved = [];
  for (const rule of rules) saved.push(await saveRule(team.member, rule));
  const notesOn = async ({ id }) => (await findPrecedent(team.member.actor, id)).ruleNotes;
  async function why(request) {
    const raised = await team.agent.raise(request);
    if (raised.status === "decided") return "decided";
    return (await notesOn(raised)).flatMap(({ reasons }) => reasons).join(" ");
  }
  return { ...team, saved, notesOn, why };
}

test("a rule for a plain question covers nothing that comes with it", async () => {
  const { why } = await teamWith({ match: { question: "Skip it?" }, answer: YES });
  const plain = asking("Skip it?");
  for (const [request, reason] of [
    [plain, "decided"],
    [{ ...plain, title: "skip it?", suggestion: YES, summary: "Evidence." }, "decided"],
    [{ ...plain, title: "The nightly database backup failed" }, "title"],
    [skip({ header: "Production" }), "header"],
    [skip({ options: [{ label: "Yes", description: "Loses a day of data" }, "No"] }), "options"],
    [skip({ options: [{ label: "Yes", value: "drop" }, "No"] }), "options"],
    [skip({ options: ["Now", "Later"] }), "did not offer the option"],
    [{ ...plain, kind: "question", action: { tool: "wipe", arguments: {} } }, "contains more"],
    [{ ...plain, database: "prod" }, "contains more"],
    [{ ...plain, suggestion: choosing("No") }, "advises otherwise"],
  ]) {
    expect(await why(request), JSON.stringify(request)).toContain(reason);
  }
});

test("a rule covers the title and options that it names, and no others", async () => {
  const options = [{ label: "Yes", description: "Skip row 7", value: 1 }, "No"];
  const known = [{ ...options[0], description: "Skip row {id}" }, "No"];
  const { why } = await teamWith({
    match: { question: "Skip it?", title: FEED, options: known },
    answer: YES,
  });
  expect(await why({ title: FEED.toUpperCase(), ...skip({ options }) })).toBe("decided");
  expect(await why({ title: FEED, kind: "blocker", ...skip({ options }) })).toBe("decided");
  expect(await why(skip({ options }))).toContain("title");
  for (const change of [{ description: "Skip all rows" }, { value: 2 }, { preview: "rm" }]) {
    const other = skip({ options: [{ ...options[0], ...change }, "No"] });
    expect(await why({ title: FEED, ...other })).toContain("options");
  }
});

test("an amount in a wording goes up to its limit, in its currency", async () => {
  const match = { question: "Give a €{amount} credit on order {id}?", maxAmount: 20 };
  const { why } = await teamWith({ match, answer: YES });
  const credit = (amount) => why(asking(`Give a ${amount} credit on order 802?`));
  expect(await credit("€19.99")).toBe("decided");
  for (const amount of ["€50000", "€1,000", "€5k"])
    expect(await credit(amount)).toContain("0 to 20");
  expect(await credit("£5")).toBe("");
});

test("a rule approves only from 0, and only arguments and context that it names", async () => {
  const { why } = await teamWith(REFUNDS);
  for (const [request, reason] of [
    [refund(), "decided"],
    [refund({ amount: -90_000 }), "amount is at least 0"],
    [refund({ currency: "BTC" }), 'currency is "EUR"'],
    [refund({ quantity: 100_000 }), "“quantity”, which the standing answer does not cover"],
    [refund({}, { context: { shop: "other" } }), "the context's shop"],
    [{ ...refund({ order: 2 }), suggestion: REJECT }, "advises otherwise"],
  ]) {
    expect(await why(request), JSON.stringify(request)).toContain(reason);
  }
});

test("context and nested arguments are bounded each on its own", async () => {
  const where = [
    { path: "/$context/cwd", op: "eq", value: "/srv/test" },
    { path: "/flags/dry", op: "eq", value: true, optional: true },
  ];
  const match = { tool: "refund", where, free: [] };
  const { why } = await teamWith({ match, answer: APPROVE, repeatable: true });
  const context = { cwd: "/srv/test" };
  for (const [request, reason] of [
    [approvalOf({}, { context }), "decided"],
    [approvalOf({ flags: { dry: true } }, { context }), "decided"],
    [approvalOf({ flags: { dry: true, force: true } }, { context }), "flags.force"],
    [approvalOf({ flags: "force" }, { context }), "“flags”"],
    [approvalOf({}, { context: { cwd: "/srv/prod" } }), "cwd is"],
    [approvalOf({ $context: context }), "cwd is"],
    [approvalOf({ $context: context }, { context }), "which the standing answer does not cover"],
    [approvalOf("text", { context }), "which the standing answer does not cover"],
  ]) {
    expect(await why(request), JSON.stringify(request)).toContain(reason);
  }
});

test("a reason never quotes what is hidden", async () => {
  const { why } = await teamWith(REFUNDS);
  const reasons = await why({ ...refund({ telltale: 1 }), sensitive: "/action/arguments" });
  expect(reasons).toBe("The standing answer does not cover a hidden part of this escalation.");
});

test("rules that disagree are named on saving, in a replay and on the item", async () => {
  const { agent, member, saved, notesOn } = await teamWith(REFUNDS);
  await agent.raise(refund({ amount: 40 }));
  const over = (value) => rejecting({ path: "/amount", op: "gt", value });
  expect(await replayRule(member.actor, over(30))).toMatchObject({
    answered: 0,
    conflicts: 1,
    warnings: [expect.stringContaining("conflicts with")],
  });
  expect((await saveRule(member, over(50))).warnings).toEqual([]);
  expect((await saveRule(member, REFUNDS)).warnings).toEqual([
    expect.stringContaining("a duplicate"),
  ]);
  const rival = await saveRule(member, over(30));
  expect(rival.warnings[0]).toContain("conflicts with Ada's standing answer “Approve refund");
  const notes = await notesOn(await agent.raise(refund({ amount: 41 })));
  expect(notes.map(({ id }) => id)).toEqual([saved[0].id, rival.id]);
  expect(notes[0].reasons[0]).toContain("disagrees");
});

test.each([
  [0, rejecting()],
  [0, rejecting({ path: "/amount", op: "gte", value: 50 })],
  [0, rejecting({ path: "/currency", op: "in", value: ["eur"] })],
  [0, rejecting({ path: "/order", op: "eq", value: 7 })],
  [2, rejecting({ path: "/amount", op: "gt", value: 50 })],
  [2, rejecting({ path: "/amount", op: "lt", value: 0 })],
  [2, rejecting({ path: "/quantity", op: "gt", value: 1 })],
])("guidance has %i of two rules, beside %j", async (count, rival) => {
  const { agent } = await teamWith(REFUNDS, rival);
  expect((await agent.get("/guidance")).body.items).toHaveLength(count);
});
