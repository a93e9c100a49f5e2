import { expect, test } from "vitest";
import { setFindingState } from "@/lib/findings/set-state";
import { passTime, serveApi } from "../support/api";
import { expectProblem } from "../support/client";
import {
  asking,
  catchUp,
  choosing,
  DAY,
  decideMany,
  HOUR,
  idsOf,
  raiseMany,
  saveRule,
} from "../support/insights";
import { ALERT, APPROVAL, APPROVE, approvalOf, QUESTION, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

const refund = (order) => approvalOf({ order });

/** The findings, having checked that each opens as many escalations as it counts. */
async function findings({ member }, query = "") {
  await catchUp();
  const { items } = (await member.get(`/findings${query}`)).body;
  for (const { count, items: evidence, state } of items) {
    if (state === "open") expect(await idsOf(member, evidence)).toHaveLength(count);
  }
  return items;
}

async function findingsOf(team, flag) {
  return (await findings(team)).filter((finding) => finding.flag === flag);
}

test("repeats offer a standing answer, drafted from one that a person decided", async () => {
  const team = await createTeam();
  const { id } = await team.decided(QUESTION, choosing("EU"));
  await team.agent.raise(QUESTION);
  expect(await findings(team)).toEqual([]);
  await (await team.newAgent("other")).raise(QUESTION);
  expect(await findings(team)).toMatchObject([
    { flag: "repeated", agent: null, count: 3, fix: { type: "standing_answer", from: id } },
  ]);
});

test.each([
  [9000, "should_have_acted", "review took 9.0 s", { type: "standing_answer" }],
  [undefined, "should_have_acted", "unknown", { type: "standing_answer" }],
  [500, "rubber_stamping", "only 0.5 s", { type: "check_reviewers" }],
])("agreement after looks of %s ms is %s, and says so", async (reviewMs, flag, words, fix) => {
  const team = await createTeam();
  await decideMany(team, 16, refund, APPROVE, reviewMs);
  expect(await findingsOf(team, flag)).toMatchObject([
    { agent: "billing-bot", count: 16, reason: expect.stringContaining(words), fix },
  ]);
});

test("asking for an allowed tool is fixed by an instruction", async () => {
  const team = await createTeam();
  await team.member.patch("/agents/billing-bot", { capabilities: { refund: "allow" } });
  await team.agent.raise(APPROVAL);
  expect(await findings(team)).toMatchObject([
    { flag: "should_have_acted", count: 1, fix: { type: "instruction" } },
  ]);
});

test.each([
  ["mostly_urgent", 10, 3, { urgency: "high" }, {}],
  ["dominant_cause", 15, 7, { gap: "information" }, {}],
  ["poor_context", 3, 28, {}, { feedback: "poor_context" }],
  ["misread_input", 3, 28, {}, { feedback: "misread_input" }],
])("%s takes %i cases, and lifts among %i others", async (flag, least, others, fields, remark) => {
  const team = await createTeam();
  const habit = (count) =>
    decideMany(team, count, () => ({ ...APPROVAL, ...fields }), { ...REJECT, ...remark });
  await habit(least - 1);
  expect(await findingsOf(team, flag)).toEqual([]);
  await habit(1);
  expect(await findingsOf(team, flag)).toMatchObject([{ agent: "billing-bot", count: least }]);
  await raiseMany(team.agent, others, QUESTION);
  expect(await findingsOf(team, flag)).toEqual([]);
});

test("one check that keeps tripping is a repeat, and the agent's dominant cause", async () => {
  const team = await createTeam();
  for (let trip = 0; trip < 15; trip += 1) await team.decided(ALERT, { verdict: "resume" });
  expect(await findingsOf(team, "dominant_cause")).toMatchObject([{ count: 15 }]);
  expect(await findingsOf(team, "repeated")).toMatchObject([
    { reason: expect.stringContaining("Change the limit") },
  ]);
});

test("the list is ranked by time cost rather than count, and narrows to an agent", async () => {
  const team = await createTeam();
  await (await team.newAgent("slow")).raise(APPROVAL);
  passTime(10 * HOUR);
  await decideMany(team, 5, () => asking("Quick?"), choosing("Yes"), 1000);
  await decideMany(team, 3, () => asking("Hard?"), choosing("Yes"), 600_000);
  expect(await findings(team)).toMatchObject([
    { flag: "long_pending", agent: "slow", count: 1, fix: { type: "answer_now" } },
    { title: "Hard?", reviewSeconds: 1800 },
    { title: "Quick?", reviewSeconds: 5 },
  ]);
  expect(await findings(team, "?agent=slow")).toMatchObject([{ flag: "long_pending" }]);
  expectProblem(await team.member.get("/findings?agent=nobody"), 404, "not_found");
});

test("a dismissed finding stays away until reopened, or until it outlasts a window", async () => {
  const team = await createTeam();
  await team.agent.raise(QUESTION);
  passTime(DAY);
  const [{ id }] = await findings(team);
  const dismissal = { id, state: "dismissed" };
  const operator = await team.newMember("operator");
  await expect(setFindingState(operator.actor, dismissal)).rejects.toMatchObject({
    code: "forbidden",
  });
  await setFindingState(team.member.actor, dismissal);
  expect(await findings(team)).toEqual([]);
  expect(await findings(team, "?state=dismissed")).toMatchObject([{ id, settled: { by: "Ada" } }]);
  await setFindingState(team.member.actor, { id, state: "open" });
  expect(await findings(team)).toMatchObject([{ id }]);
  await setFindingState(team.member.actor, dismissal);
  passTime(31 * DAY);
  expect(await findings(team)).toMatchObject([{ id }]);
});

test("a fixed finding shows whether fewer reach people since", async () => {
  const team = await createTeam();
  await decideMany(team, 4, () => QUESTION, choosing("EU"));
  passTime(2 * DAY);
  const [{ id }] = await findings(team);
  const rule = await saveRule(team.member, {
    match: { question: "Which region?" },
    answer: choosing("EU"),
  });
  await setFindingState(team.member.actor, { id, state: "fixed" });
  const effect = async () => (await findings(team, "?state=fixed"))[0].effect;
  await raiseMany(team.agent, 9, QUESTION);
  expect(await effect()).toMatchObject({ before: { count: 4 }, after: { count: 0 }, fell: null });
  passTime(2 * DAY);
  expect((await effect()).fell).toBe(true);
  await team.member.post(`/standing-answers/${rule.id}/revoke`);
  expect(await findings(team, "?state=fixed")).toEqual([]);
  expect(await findings(team)).toMatchObject([{ id }]);
});
