import { describe, expect, test } from "vitest";
import { FLAGS } from "@/lib/escalations/vocabulary";
import { recountFlags } from "@/lib/insights/refresh";
import { passTime, serveApi } from "../support/api";
import { asking, catchUp, choosing, DAY, decideMany, HOUR, raiseMany } from "../support/insights";
import { APPROVAL, APPROVE, approvalOf, BLOCKER, QUESTION, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

/** One escalation's flags, having checked that every filter and the list say the same. */
async function flagsOf({ member }, id) {
  const { items } = (await member.get("/escalations?limit=200")).body;
  for (const flag of FLAGS) {
    const flagged = items.filter(({ flags }) => flags.includes(flag)).map((item) => item.id);
    expect(await member.idsAt(`/escalations?limit=200&flag=${flag}`), flag).toEqual(flagged);
  }
  const { flags } = await member.read(id);
  expect(items.find((item) => item.id === id).flags).toEqual(flags);
  return flags;
}

describe("long_pending", () => {
  test.each([
    ["high", 15 * 60],
    ["normal", 4 * HOUR],
    ["low", DAY],
  ])(
    "starts when %s urgency passes its target, and ends with the wait",
    async (urgency, target) => {
      const team = await createTeam();
      const { id } = await team.agent.raise({ ...APPROVAL, urgency });
      passTime(target - 60);
      expect(await flagsOf(team, id)).toEqual([]);
      passTime(61);
      expect(await flagsOf(team, id)).toEqual(["long_pending"]);
      await team.member.perform("answer", id, APPROVE);
      expect(await flagsOf(team, id)).toEqual([]);
    },
  );

  test("follows the agent's target, then the organization's, also while it waits", async () => {
    const team = await createTeam();
    const { agent, member } = team;
    const own = await agent.raise(QUESTION);
    const other = await (await team.newAgent("other")).raise(BLOCKER);
    passTime(HOUR);
    await member.patch("/agents/billing-bot", { targets: { normal: 2 * HOUR } });
    await member.patch("/organization", { targets: { normal: 600 } });
    expect(await flagsOf(team, own.id)).toEqual([]);
    expect(await flagsOf(team, other.id)).toEqual(["long_pending"]);

    await member.patch("/agents/billing-bot", { targets: { normal: null } });
    expect(await flagsOf(team, own.id)).toEqual(["long_pending"]);
    const later = await agent.raise(APPROVAL);
    passTime(601);
    expect(await flagsOf(team, later.id)).toEqual(["long_pending"]);
  });
});

describe("repeated", () => {
  test("takes three askings, and then marks each of them", async () => {
    const team = await createTeam();
    const [first] = await raiseMany(team.agent, 2, QUESTION);
    await catchUp();
    expect(await flagsOf(team, first.id)).toEqual([]);
    await team.agent.raise(QUESTION);
    await team.agent.raise(BLOCKER);
    await catchUp();
    expect(await flagsOf(team, first.id)).toEqual(["repeated"]);
    const repeats = await team.member.idsAt("/escalations?flag=repeated");
    const { group } = await team.member.read(first.id);
    expect(repeats).toHaveLength(3);
    expect(await team.member.idsAt(`/escalations?group=${group}`)).toEqual(repeats);
  });

  test("counts only the last thirty days", async () => {
    const team = await createTeam();
    await team.agent.raise(QUESTION);
    passTime(30 * DAY - HOUR);
    const [latest] = await raiseMany(team.agent, 2, QUESTION);
    await catchUp();
    expect(await flagsOf(team, latest.id)).toEqual(["repeated"]);
    passTime(2 * HOUR);
    await recountFlags();
    expect(await flagsOf(team, latest.id)).toEqual([]);
  });

  test("does not take retries under one key for repeats", async () => {
    const team = await createTeam();
    const [{ id }] = await raiseMany(team.agent, 3, { ...QUESTION, key: "region" });
    await catchUp();
    expect(await flagsOf(team, id)).toEqual([]);
  });
});

describe("agreement", () => {
  const refund = (order) => approvalOf({ order });

  async function flagsAfter(team, count, body, reviewMs?) {
    const [id] = await decideMany(
      team,
      count,
      () => refund(`${crypto.randomUUID()}-1`),
      body,
      reviewMs,
    );
    await catchUp();
    return flagsOf(team, id);
  }

  test("fifteen of fifteen is too few, sixteen is enough, and one rejection undoes it", async () => {
    const team = await createTeam();
    expect(await flagsAfter(team, 15, APPROVE, 9000)).toEqual([]);
    expect(await flagsAfter(team, 1, APPROVE, 9000)).toEqual(["should_have_acted"]);
    const otherTool = await team.agent.raise(approvalOf({}, { tool: "delete" }));
    expect(await flagsOf(team, otherTool.id)).toEqual([]);
    expect(await flagsAfter(team, 1, REJECT, 9000)).toEqual([]);
  });

  test.each([
    [2999, "rubber_stamping"],
    [3000, "should_have_acted"],
    [undefined, "should_have_acted"],
  ])("with a review time of %s ms it is %s alone", async (reviewMs, flag) => {
    expect(await flagsAfter(await createTeam(), 16, APPROVE, reviewMs)).toEqual([flag]);
  });

  test("goes by the median review time, which a few long looks do not move", async () => {
    const team = await createTeam();
    await flagsAfter(team, 7, APPROVE, 600_000);
    expect(await flagsAfter(team, 9, APPROVE, 500)).toEqual(["rubber_stamping"]);
  });

  test.each([
    [9000, []],
    [500, ["rubber_stamping"]],
  ])("on an always-reviewed tool, looks of %i ms give %j", async (reviewMs, flags) => {
    const team = await createTeam();
    await team.member.patch("/organization", { alwaysReview: ["Refund"] });
    expect(await flagsAfter(team, 16, APPROVE, reviewMs)).toEqual(flags);
  });

  test("lapses with the window", async () => {
    const team = await createTeam();
    const [id] = await decideMany(team, 16, refund, APPROVE);
    await catchUp();
    expect(await flagsOf(team, id)).toEqual(["should_have_acted"]);
    passTime(30 * DAY + 60);
    await recountFlags();
    expect(await flagsOf(team, id)).toEqual([]);
  });

  test("is measured by group for questions, and needs a suggestion", async () => {
    const team = await createTeam();
    const guessed = (order) => ({ ...asking(`Ship order ${order}?`), suggestion: choosing("Yes") });
    const [trusted] = await decideMany(team, 16, guessed, choosing("Yes"));
    const [plain] = await decideMany(team, 16, () => asking("Wrap it?"), choosing("Yes"));
    await catchUp();
    expect(await flagsOf(team, trusted)).toEqual(["repeated", "should_have_acted"]);
    expect(await flagsOf(team, plain)).toEqual(["repeated"]);
  });
});

describe("should_have_acted", () => {
  test("is raised when a reviewer says so, unless the tool is always reviewed", async () => {
    const team = await createTeam();
    const { id } = await team.decided(APPROVAL, { ...APPROVE, feedback: "could_have_acted" });
    expect(await flagsOf(team, id)).toEqual(["should_have_acted"]);
    await team.member.patch("/organization", { alwaysReview: ["refund"] });
    expect(await flagsOf(team, id)).toEqual([]);
  });

  test("is raised for a tool that is already allowed, but not for what closed before", async () => {
    const team = await createTeam();
    const before = await team.decided(approvalOf({ order: 1 }), APPROVE);
    await team.member.patch("/agents/billing-bot", { capabilities: { refund: "allow" } });
    const after = await team.agent.raise(APPROVAL);
    expect(after).toMatchObject({ status: "pending", flags: ["should_have_acted"] });
    expect(await flagsOf(team, before.id)).toEqual([]);
    await team.member.patch("/agents/billing-bot", { capabilities: { refund: "approve" } });
    expect(await flagsOf(team, after.id)).toEqual([]);
  });
});

test("tests are never flagged, and count towards no flag", async () => {
  const team = await createTeam();
  const agent = await team.newAgent("billing-bot", { test: true });
  const live = await team.decided(APPROVAL, APPROVE);
  await decideMany({ ...team, agent }, 16, () => APPROVAL, APPROVE);
  await team.member.patch("/agents/billing-bot", { capabilities: { refund: "allow" } });
  const waiting = await agent.raise(APPROVAL);
  passTime(DAY);
  await catchUp();
  expect(await flagsOf(team, live.id)).toEqual([]);
  expect(await flagsOf(team, waiting.id)).toEqual([]);
});

test("the background worker alone keeps flags current, through a change of thresholds", async () => {
  const team = await createTeam();
  const [id] = await decideMany(team, 16, () => APPROVAL, APPROVE);
  const flags = () =>
    expect.poll(async () => (await team.member.read(id)).flags, { timeout: 30_000 });
  await flags().toEqual(["repeated", "should_have_acted"]);
  await team.decided(APPROVAL, REJECT);
  await flags().toEqual(["repeated"]);
  await team.member.patch("/organization", { thresholds: { repeatCount: 18, agreement: 0.7 } });
  await flags().toEqual(["should_have_acted"]);
});
