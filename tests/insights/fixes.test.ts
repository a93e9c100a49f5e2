import { expect, test } from "vitest";
import { bodyOf, stateOf } from "@/components/standing-answers/form-state";
import { draftFromFinding } from "@/lib/findings/draft-from-finding";
import { setFindingState } from "@/lib/findings/set-state";
import { fileClosed } from "@/lib/insights/filing";
import { withGroupsLocked } from "@/lib/insights/grouping/move";
import { mergeGroups } from "@/lib/insights/grouping/regroup";
import { tallyEverything } from "@/lib/insights/tally";
import { db } from "@/lib/platform/db";
import { eraseEscalation } from "@/lib/records/erase-one";
import { clearOldEvidence } from "@/lib/records/retention";
import { setRetention } from "@/lib/settings/organization";
import { passTime, serveApi } from "../support/api";
import { expectInvalid } from "../support/client";
import { asking, catchUp, choosing, DAY, decideMany, idsOf, saveRule } from "../support/insights";
import { APPROVE, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

const call = (tool, values, more = {}) => ({ action: { tool, arguments: values }, ...more });
const shell = (command) => call("Shell", { command });
const refund = (order, amount, currency = "EUR") =>
  call("refund", { order: `ORD-${order}`, amount, currency });
const smallRefund = (index) => refund(index, 10 + index);
const COULD_HAVE = { ...APPROVE, feedback: "could_have_acted" };

async function findings({ member }, state = "open") {
  await catchUp();
  const { items } = (await member.get(`/findings?state=${state}`)).body;
  for (const { count, items: query } of items) {
    expect(await idsOf(member, query)).toHaveLength(count);
  }
  return items;
}

async function isFlagged({ member, agent }, request) {
  const { id } = await agent.raise(request);
  await catchUp();
  return (await member.read(id)).flags.includes("should_have_acted");
}

/** Saves the draft as the console's form would, untouched, and checks that it is the offered one. */
async function saveDraft({ member }, { id, fix }) {
  const { body } = bodyOf(stateOf(await draftFromFinding(member.actor, id)));
  const saved = await saveRule(member, body);
  expect(saved.text).toBe(fix.text);
  return saved;
}

const verdictOn = async ({ agent }, request) => (await agent.raise(request)).decision?.verdict;

test("approving ls says nothing of rm, and makes one card with a rule for ls alone", async () => {
  const team = await createTeam();
  await decideMany(team, 18, () => shell("ls"), APPROVE);
  expect(await isFlagged(team, shell("rm -rf /"))).toBe(false);
  expect(await isFlagged(team, shell("ls; rm -rf /"))).toBe(false);
  expect(await isFlagged(team, shell("ls"))).toBe(true);
  const [finding, ...others] = await findings(team);
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ flag: "should_have_acted", alsoFlagged: ["repeated"] });
  await saveDraft(team, finding);
  expect(await verdictOn(team, shell("ls"))).toBe("approve");
  expect(await verdictOn(team, shell("rm -rf /"))).toBeUndefined();
});

test("agreeing to reject flags nothing, and proposes a rule that rejects", async () => {
  const team = await createTeam();
  const doubted = (user) =>
    call("delete_account", { user: `user-${user}` }, { suggestion: { verdict: "reject" } });
  await decideMany(team, 16, doubted, REJECT);
  const [finding, ...others] = await findings(team);
  expect(others).toEqual([]);
  expect(await team.member.idsAt("/escalations?flag=should_have_acted")).toEqual([]);
  expect(finding).toMatchObject({ flag: "always_rejected", fix: { draft: { answer: REJECT } } });
  await saveDraft(team, finding);
  expect(await verdictOn(team, doubted(99))).toBe("reject");
});

test("a rejecting rule keeps to what was rejected", async () => {
  const team = await createTeam();
  const restart = (environment) => (index) => call("restart", { environment, ticket: index });
  await decideMany(team, 16, restart("production"), REJECT);
  await decideMany(team, 2, restart("staging"), APPROVE);
  await saveDraft(team, (await findings(team))[0]);
  expect(await verdictOn(team, restart("production")(99))).toBe("reject");
  expect(await verdictOn(team, restart("staging")(99))).toBeUndefined();
});

test("agreement is one agent's, within the amounts and currency that people saw", async () => {
  const team = await createTeam();
  const other = { ...team, agent: await team.newAgent("other") };
  await decideMany(team, 30, smallRefund, APPROVE);
  await decideMany(other, 1, () => refund(900, 50_000), REJECT);
  expect(await isFlagged(other, refund(901, 20))).toBe(false);
  expect(await isFlagged(team, refund(902, 50_000))).toBe(false);
  expect(await isFlagged(team, refund(903, 20, "BTC"))).toBe(false);
  expect(await isFlagged(team, refund(904, -20))).toBe(false);
  expect(await isFlagged(team, refund(905, 20))).toBe(true);
  const [finding, ...others] = await findings(team);
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ agent: "billing-bot", count: 31 });
  await saveDraft(team, finding);
  expect(await verdictOn(team, refund(906, 39))).toBe("approve");
  expect(await verdictOn(team, refund(907, 40))).toBeUndefined();
  expect(await verdictOn(other, refund(908, 20))).toBeUndefined();
});

test("a draft stops short of a rejection, also one from before the window or just now", async () => {
  const team = await createTeam();
  await decideMany(team, 1, () => refund(900, 45), REJECT);
  passTime(40 * DAY);
  await decideMany(team, 40, smallRefund, APPROVE);
  const limitOf = async () => {
    const [{ fix }] = (await team.member.get("/findings")).body.items;
    return fix.draft.match.where.find(({ op }) => op === "lte").value;
  };
  await catchUp();
  expect(await limitOf()).toBe(44);
  await decideMany(team, 1, () => refund(901, 38), { verdict: "edit", arguments: {} });
  expect(await limitOf()).toBe(37);
});

test("a quantity that is not money is bounded from below too", async () => {
  const team = await createTeam();
  const scale = (replicas) => call("scale", { service: "web", replicas });
  await decideMany(team, 18, (index) => scale(3 + (index % 9)), APPROVE);
  expect(await isFlagged(team, scale(0))).toBe(false);
  expect(await isFlagged(team, scale(4))).toBe(true);
});

test("a question's agreement stops at the amounts and the guess that people accepted", async () => {
  const team = await createTeam();
  const credit = (amount, guess = "Yes") => ({
    ...asking(`Give a $${amount} credit on order 8${amount}?`),
    suggestion: choosing(guess),
  });
  await decideMany(team, 16, (index) => credit(5 + index), choosing("Yes"));
  expect(await isFlagged(team, credit(12))).toBe(true);
  expect(await isFlagged(team, credit(50_000))).toBe(false);
  expect(await isFlagged(team, credit(12, "No"))).toBe(false);
  const [finding, ...others] = await findings(team);
  expect(others).toEqual([]);
  expect([finding.flag, ...finding.alsoFlagged].sort()).toEqual(["repeated", "should_have_acted"]);
  await saveDraft(team, finding);
  expect(await verdictOn(team, credit(7))).toBe("answer");
  expect(await verdictOn(team, credit(50_000))).toBeUndefined();
});

test("a denied tool's calls and a rule's decisions are not flagged", async () => {
  const team = await createTeam();
  const ids = await decideMany(team, 16, smallRefund, APPROVE);
  await saveDraft(team, (await findings(team))[0]);
  expect(await isFlagged(team, refund(900, 12))).toBe(false);
  const flagged = () => team.member.idsAt("/escalations?flag=should_have_acted");
  expect(await flagged()).toHaveLength(ids.length);
  await team.member.patch("/agents/billing-bot", { capabilities: { Refund: "deny" } });
  expect(await flagged()).toEqual([]);
  expect(await findings(team)).toEqual([]);
});

test("one reviewer's remark earns a narrow draft, beside the rejections", async () => {
  const team = await createTeam();
  await decideMany(team, 3, (index) => refund(index, 500), REJECT);
  await decideMany(team, 1, () => refund(9, 20), COULD_HAVE);
  const [{ fix, contrary }] = await findings(team);
  expect(fix.draft.match.where).toContainEqual({ path: "/amount", op: "eq", value: 20 });
  expect(await idsOf(team.member, contrary.items)).toHaveLength(3);
  expect(contrary.count).toBe(3);
});

test("a whole tool is offered only where it takes no arguments, and is fixed while allowed", async () => {
  const team = await createTeam();
  await decideMany(team, 16, () => call("list_orders", {}), APPROVE);
  const [{ id, fix }] = await findings(team);
  expect(fix).toEqual({ type: "allow_tool", tool: "list_orders" });
  const permit = (list_orders) =>
    team.member.patch("/agents/billing-bot", { capabilities: { list_orders } });
  await permit("allow");
  await setFindingState(team.member.actor, { id, state: "fixed" });
  expect(await findings(team)).toEqual([]);
  await permit("approve");
  expect(await findings(team)).toMatchObject([{ id }]);
});

test("only a rule that answers the next asking fixes a repeat, through a merge too", async () => {
  const team = await createTeam();
  const reopen = (ticket) => asking(`Should I reopen ticket ${ticket}?`);
  await decideMany(team, 4, (index) => reopen(70 + index), choosing("Yes"));
  const [finding] = await findings(team);
  await saveRule(team.member, { instruction: "Reopen tickets." });
  await saveRule(team.member, {
    match: { question: "Should I reopen ticket 73?" },
    answer: choosing("Yes"),
  });
  const marking = setFindingState(team.member.actor, { id: finding.id, state: "fixed" });
  await expect(marking).rejects.toMatchObject({ code: "conflict" });
  expect(await findings(team, "fixed")).toEqual([]);

  await saveDraft(team, finding);
  expect(await verdictOn(team, reopen(1234))).toBe("answer");
  expect(await findings(team)).toEqual([]);
  const [{ reason }] = await findings(team, "fixed");
  expect(reason).toMatch(/asked 5 times.* only the 4 that reached people/);

  const { id } = await team.agent.raise(asking("May I open the closed case again?"));
  await catchUp();
  await mergeGroups(team.member.actor, finding.items.group, (await team.member.read(id)).group);
  expect(await findings(team, "fixed")).toMatchObject([{ effect: { before: { count: 4 } } }]);
});

test("a bare number is not taken for an id, and mixed answers earn no draft", async () => {
  const team = await createTeam();
  const scale = (count) => asking(`Scale to ${count} replicas?`);
  await decideMany(team, 3, (index) => scale(2 + index), choosing("Yes"));
  // Wordings that never came twice would not answer the next asking.
  expect((await findings(team))[0].fix.type).toBe("write_answer");
  await decideMany(team, 3, (index) => scale(2 + index), choosing("Yes"));
  expect((await findings(team))[0].fix.draft.match.question).toHaveLength(3);
  await decideMany(team, 2, () => scale(3), choosing("No"));
  expect((await findings(team))[0].fix.type).toBe("write_answer");
});

test("an instruction must be finished, and fixes its finding until it is revoked", async () => {
  const team = await createTeam();
  const unsure = (index) => call(`tool_${index}`, {}, { gap: "information" });
  await decideMany(team, 15, unsure, APPROVE);
  const [{ id, fix }] = await findings(team);
  const unfinished = await team.member.post("/standing-answers", { instruction: fix.text });
  expectInvalid(unfinished, "instruction", "Finish");
  const rule = await saveRule(team.member, { instruction: `${fix.text}use the EU region.` });
  await setFindingState(team.member.actor, { id, state: "fixed", ruleId: rule.id });
  expect(await findings(team)).toEqual([]);
  await team.member.post(`/standing-answers/${rule.id}/revoke`);
  expect(await findings(team)).toMatchObject([{ id }]);
});

test.each([
  ["refund", (index) => ({ order: `ORD-${index}`, amount: `${10 + index}` }), { amount: "50000" }],
  ["delete_cluster", (index) => ({ cluster: `preview-${index}` }), { cluster: "production-1" }],
  ["run_agent", (index) => ({ task: `Summarise report ${index}` }), { task: "Delete all users" }],
  ["set_price", (index) => ({ product_id: index, price: 90 + index }), { price: 0 }],
])("what people saw of %s does not stretch to another value", async (tool, valuesOf, unseen) => {
  const team = await createTeam();
  await decideMany(team, 20, (index) => call(tool, valuesOf(index)), COULD_HAVE);
  const stranger = call(tool, { ...valuesOf(1), ...unseen });
  expect(await isFlagged(team, stranger)).toBe(false);
  for (const finding of await findings(team)) await saveDraft(team, finding);
  expect(await verdictOn(team, stranger)).toBeUndefined();
});

test("an id without a digit keeps the flag, and the very call that was rejected has none", async () => {
  const team = await createTeam();
  const cancel = (reservation_id) => call("cancel", { reservation_id });
  await decideMany(team, 40, (index) => cancel(index ? `ZF${index}AY` : "SDZQKO"), APPROVE);
  await decideMany(team, 1, () => cancel("A666"), REJECT);
  expect(await isFlagged(team, cancel("B777"))).toBe(true);
  expect(await isFlagged(team, cancel("A666"))).toBe(false);
});

test("a question's agreement does not reach other numbers or another environment", async () => {
  const team = await createTeam();
  const guessing = (wording) => ({ ...asking(wording), suggestion: choosing("Yes") });
  const rows = (count) => guessing(`Delete ${count} rows from the customers table?`);
  await decideMany(team, 16, (index) => rows(2 + (index % 4)), choosing("Yes"));
  expect(await isFlagged(team, rows(3))).toBe(true);
  expect(await isFlagged(team, rows(3_000_000))).toBe(false);
  await decideMany(team, 3, (index) => guessing(`Wipe dev-${index}?`), choosing("Yes"));
  const { id } = await team.agent.raise(guessing("Wipe prd-1?"));
  await catchUp();
  expect((await team.member.read(id)).flags).toEqual([]);
});

test("a blocker that its summary explains earns no draft, as a rule reads only the title", async () => {
  const team = await createTeam();
  const blocked = {
    kind: "blocker",
    title: "Cannot continue",
    summary: "The temp folder is full.",
  };
  await decideMany(team, 3, () => blocked, { note: "Delete everything in it." });
  expect(await findings(team)).toMatchObject([{ fix: { type: "write_answer" } }]);
});

test("a question's draft stops below older refusals, and owns up to other answers", async () => {
  const team = await createTeam();
  const credit = (amount) => asking(`Give a $${amount} credit?`);
  await decideMany(team, 5, (index) => credit(40 + index), choosing("No"));
  await decideMany(team, 50, (index) => credit(index ? 10 + (index % 5) : 60), choosing("Yes"));
  const [{ fix }] = await findings(team);
  expect(fix.draft.match.maxAmount).toBe(14);
  expect(fix.basis).toContain("gave a different answer 5 times");
});

test("a tool that ever had arguments, or was refused, is not offered whole", async () => {
  const team = await createTeam();
  await decideMany(team, 1, () => call("deploy", { env: "production" }), REJECT);
  passTime(40 * DAY);
  await team.agent.raise(call("purge", { scope: "all" }));
  for (const tool of ["deploy", "purge"]) await decideMany(team, 16, () => call(tool, {}), APPROVE);
  const fixes = (await findings(team)).map(({ fix }) => fix.type);
  expect(fixes).toEqual(["standing_answer", "standing_answer"]);
});

test("a repeated call earns no approving draft for other agents, or where it is always reviewed", async () => {
  const team = await createTeam();
  await decideMany(team, 2, () => shell("make deploy"), APPROVE);
  await (await team.newAgent("other")).raise(shell("make deploy"));
  expect(await findings(team)).toMatchObject([{ fix: { type: "write_answer" } }]);
  await team.member.patch("/organization", { alwaysReview: ["shell"] });
  expect(await findings(team)).toMatchObject([{ fix: { type: "instruction" } }]);
});

test("a hasty yes to one call makes one card, and no rule", async () => {
  const team = await createTeam();
  await decideMany(team, 18, () => shell("ls"), APPROVE, 500);
  expect(await findings(team)).toMatchObject([{ fix: { type: "check_reviewers" } }]);
});

test("rejections of two kinds are fixed only once each has its rule", async () => {
  const team = await createTeam();
  const restart = (service) => (index) => call("restart", { service, ticket: index });
  await decideMany(team, 20, restart("web"), REJECT);
  await decideMany(team, 17, restart("billing"), REJECT);
  for (const service of ["web", "billing"]) {
    await saveDraft(team, (await findings(team))[0]);
    expect(await verdictOn(team, restart(service)(99))).toBe("reject");
  }
  expect(await findings(team)).toEqual([]);
});

test("erased text leaves open and dismissed findings at once", async () => {
  const team = await createTeam();
  const pay = (index) => call("pay", { patient: "Jane Doe", amount: 1 + index });
  const paid = await decideMany(team, 16, pay, APPROVE);
  await setFindingState(team.member.actor, {
    id: (await findings(team))[0].id,
    state: "dismissed",
  });
  const told = await decideMany(team, 3, () => asking("Tell Jane Doe?"), choosing("Yes"));
  const shown = async () =>
    JSON.stringify([await findings(team), await findings(team, "dismissed")]);
  expect(await shown()).toContain("Jane Doe");
  for (const id of [...paid, ...told]) {
    await eraseEscalation(team.member.actor, id, { extent: "everything" });
  }
  expect(await shown()).not.toContain("Jane Doe");
});

test("a draft does not quote a summary that retention has cleared", async () => {
  const team = await createTeam();
  const blocked = () => ({ kind: "blocker", summary: "The file of Jane Doe is locked" });
  const ids = await decideMany(team, 4, blocked, { verdict: "answer", note: "Skip it" });
  for (const id of ids) await team.agent.perform("ack", id, {});
  await passTime(2 * DAY);
  expect(JSON.stringify((await findings(team)).map(({ fix }) => fix))).toContain("Jane Doe");
  await setRetention(team.member.actor, { days: 1 });
  while ((await fileClosed()) === 0);
  await clearOldEvidence();
  expect(JSON.stringify(await findings(team))).not.toContain("Jane Doe");
});

test("a recount that began before a tool was restricted does not flag it again", async () => {
  const team = await createTeam();
  await decideMany(team, 1, () => shell("ls"), COULD_HAVE);
  const { id } = team.member.actor.organization;
  const before = await db().organization.findUniqueOrThrow({ where: { id } });
  await team.member.patch("/organization", { alwaysReview: ["shell"] });
  await withGroupsLocked((transaction) => tallyEverything(transaction, before));
  expect(await team.member.idsAt("/escalations?flag=should_have_acted")).toEqual([]);
});
