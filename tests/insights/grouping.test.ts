import { expect, test } from "vitest";
import { readGroup } from "@/lib/insights/grouping/browse";
import { mergeGroups, splitGroup } from "@/lib/insights/grouping/regroup";
import { findPrecedent } from "@/lib/insights/precedent";
import { addWording } from "@/lib/standing-answers/manage";
import { serveApi } from "../support/api";
import { atOnce } from "../support/client";
import { asking, catchUp, choosing, groupsOf, raiseMany, saveRule } from "../support/insights";
import { ALERT, APPROVAL, approvalOf, QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

async function grouped({ agent, member }, ...requests) {
  const raised = [];
  for (const request of requests) raised.push(await agent.raise(request));
  await catchUp();
  return Promise.all(raised.map(({ id }) => member.read(id)));
}

const proceeding = (title) => ({ title, ...asking("Proceed?") });
const offering = (option) => ({
  questions: [{ question: "Which?", options: [{ label: "A", ...option }, "B"] }],
});
const headed = (header) => ({ questions: [{ question: "Go on?", header }] });
const about = (action) => ({
  kind: "question",
  ...asking("Go on?"),
  action: { tool: "run", arguments: {}, ...action },
});
const blocked = (summary) => ({ title: "Cannot go on", summary });

test.each([
  ["ids", asking("Refund order A-812?"), asking("refund  order 9f3c77e1?")],
  ["numbers", asking("Pay $1,200.50 now?"), asking("Pay $7 now?")],
  ["dates", asking("Ship on March 3, 2027?"), asking("Ship on 2027-11-05?")],
  ["the order of options", asking("Which?", ["EU", "US"]), asking("Which?", ["US", "EU"])],
  ["a blocker's ids", blocked("Invoice 17 is empty"), blocked("Invoice 18 is empty")],
  ["a title's ids", proceeding("Order 1 is late"), proceeding("ORDER 22 is late.")],
  ["ids in a question's call", about({ arguments: { id: 1 } }), about({ arguments: { id: 2 } })],
  ["an approval's title", APPROVAL, { ...APPROVAL, title: "Refund it" }],
  ["the order of arguments", approvalOf({ a: 1, b: 2 }), approvalOf({ b: 2, a: 1 })],
])("two that differ only in %s are one decision", async (_what, ...requests) => {
  const [first, second] = await grouped(await createTeam(), ...requests);
  expect(first.group).toEqual(expect.any(String));
  expect(second.group).toBe(first.group);
});

test.each([
  ["their options", asking("Which one?", ["EU", "US"]), asking("Which one?", ["Red", "Blue"])],
  ["their titles", proceeding("Wipe the customer database"), proceeding("Order new office chairs")],
  ["a header", headed("Staging"), headed("Production")],
  ["a word in an id", asking("Restart staging-2?"), asking("Restart production-2?")],
  ["an option's description", offering({ description: "Keep" }), offering({ description: "Drop" })],
  ["an option's preview", offering({ preview: "ls" }), offering({ preview: "rm" })],
  ["an option's value", offering({ value: true }), offering({ value: false })],
  ["a question's call", about({ arguments: { run: "ls" } }), about({ arguments: { run: "rm" } })],
  ["a question's context", about({ context: { cwd: "/a1" } }), about({ context: { cwd: "/a2" } })],
  ["an unknown field", { ...QUESTION, target: "test" }, { ...QUESTION, target: "live" }],
  [
    "a call's context",
    approvalOf({}, { context: { cwd: "/a" } }),
    approvalOf({}, { context: { cwd: "/b" } }),
  ],
  ["a negation", asking("Delete the logs?"), asking("Don't delete the logs?")],
  ["a blocker's summary", blocked("The invoice is empty"), blocked("The disk is full")],
  ["an argument's value", approvalOf({ order: 1 }), approvalOf({ order: 2 })],
  ["the tool", approvalOf({}), approvalOf({}, { tool: "charge" })],
  ["the check", ALERT, { alert: { type: "budget", subject: "runs" } }],
])("two that differ in %s stay apart", async (_what, ...requests) => {
  const [first, second] = await grouped(await createTeam(), ...requests);
  expect(second.group).not.toBe(first.group);
});

test("agents share a question's group but not an alert's, and organizations share nothing", async () => {
  const team = await createTeam();
  const { id } = await team.decided(ALERT, { verdict: "resume" });
  const [question, alert] = await grouped(team, QUESTION, ALERT);
  const colleague = await grouped(
    { ...team, agent: await team.newAgent("other") },
    QUESTION,
    ALERT,
  );
  const strangers = await createTeam();
  const [stranger] = await grouped(strangers, QUESTION);
  expect((await team.member.read(id)).group).toBe(alert.group);
  expect(colleague[0].group).toBe(question.group);
  expect(colleague[1].group).not.toBe(alert.group);
  expect(stranger.group).not.toBe(question.group);
  expect(await strangers.member.idsAt(`/escalations?group=${question.group}`)).toEqual([]);
  await expect(mergeGroups(strangers.member.actor, stranger.group, question.group)).rejects.toThrow(
    "no group",
  );
});

test("a merge and a split each hold for later askings, and the flag follows", async () => {
  const team = await createTeam();
  const { member } = team;
  const [ship, send] = [asking("Ship it?"), asking("Send it?")];
  const [kept, , moved] = await grouped(team, ship, ship, send);
  await mergeGroups(member.actor, moved.group, kept.group);
  expect(await member.read(moved.id)).toMatchObject({ group: kept.group, flags: ["repeated"] });
  const [later] = await grouped(team, send);
  expect(later.group).toBe(kept.group);
  expect((await readGroup(member.actor, kept.group)).wordings).toHaveLength(2);

  await splitGroup(member.actor, moved.id, kept);
  expect(await member.idsAt("/escalations?flag=repeated")).toEqual([]);
  const [last] = await grouped(team, send);
  expect(last.group).not.toBe(kept.group);
  expect(await groupsOf(member, [moved, later])).toEqual([last.group, last.group]);
});

test("where all are worded alike, a split takes out only that one", async () => {
  const team = await createTeam();
  const [odd, other] = await grouped(team, QUESTION, QUESTION);
  await splitGroup(team.member.actor, odd.id, odd);
  const [later] = await grouped(team, QUESTION);
  expect(await team.member.idsAt(`/escalations?group=${other.group}`)).toEqual([
    later.id,
    other.id,
  ]);
  const alone = await team.member.read(odd.id);
  await expect(splitGroup(team.member.actor, odd.id, alone)).rejects.toThrow("group of its own");
});

test("a double click splits once, and so do two colleagues who split a pair of wordings", async () => {
  const team = await createTeam();
  const { actor } = team.member;
  const [ship, send] = [asking("Ship it?"), asking("Send it?")];
  const raised = await grouped(team, ship, ship, send, send);
  const [{ id: kept, group }, , moved] = raised;
  await mergeGroups(actor, moved.group, group);
  await atOnce(2, () => splitGroup(actor, moved.id, { group }));
  await splitGroup(actor, kept, { group, wholeWording: true });
  const [, , apart] = await groupsOf(team.member, raised);
  expect(apart).not.toBe(group);
  expect(await groupsOf(team.member, raised)).toEqual([group, group, apart, apart]);
});

test("a merged group leads to its latest home, and an old screen merges nothing unseen", async () => {
  const team = await createTeam();
  const { actor } = team.member;
  const raised = await grouped(team, ...["A?", "B?", "C?", "D?"].map((text) => asking(text)));
  const [first, second, third, fourth] = raised.map(({ group }) => group);
  await atOnce(2, () => mergeGroups(actor, first, second));
  await mergeGroups(actor, second, third);
  expect(await readGroup(actor, first)).toMatchObject({ id: third, title: "C?" });
  const conflict = { code: "conflict" };
  await expect(mergeGroups(actor, fourth, first)).rejects.toMatchObject(conflict);
  await expect(splitGroup(actor, raised[0].id, { group: first })).rejects.toMatchObject(conflict);
  expect(await groupsOf(team.member, raised)).toEqual([third, third, third, fourth]);
});

test("viewers regroup nothing, and a call never joins a question", async () => {
  const team = await createTeam();
  const [question, call] = await grouped(team, QUESTION, APPROVAL);
  const { actor } = await team.newMember("viewer");
  const refusal = { code: "forbidden" };
  await expect(splitGroup(actor, question.id, question)).rejects.toMatchObject(refusal);
  await expect(mergeGroups(actor, call.group, question.group)).rejects.toMatchObject(refusal);
  await expect(mergeGroups(team.member.actor, call.group, question.group)).rejects.toMatchObject({
    code: "invalid_input",
  });
});

test("precedent says how people decided it before, latest first", async () => {
  const team = await createTeam();
  await team.decided(asking("Refund order 1?"), choosing("Yes"));
  await team.decided(asking("Refund order 2?"), { ...choosing("No"), note: "Too old" });
  await team.decided(asking("Close the account?"), choosing("No"));
  const [{ id }] = await raiseMany(team.agent, 2, asking("Refund order 3?"));
  await catchUp();
  expect(await findPrecedent(team.member.actor, id)).toMatchObject({
    others: 3,
    decisions: [
      { decidedByName: "Ada", words: "No – Too old" },
      { decidedByName: "Ada", words: "Yes" },
    ],
    nearRule: null,
  });
});

test("a wording that only resembles a standing answer waits, until someone adds it", async () => {
  const team = await createTeam();
  const { agent, member } = team;
  const match = { question: "Refund order {id}?" };
  const rule = await saveRule(member, { match, answer: choosing("Yes") });
  const [known, near] = await grouped(team, asking("Refund order 1?"), asking("Pay back order 2?"));
  expect((await findPrecedent(member.actor, near.id)).nearRule).toBeNull();
  await mergeGroups(member.actor, near.group, known.group);
  expect((await agent.raise(asking("Pay back order 3?"))).status).toBe("pending");

  const { nearRule } = await findPrecedent(member.actor, near.id);
  expect(nearRule).toMatchObject({ id: rule.id, wording: "Pay back order {id}?" });
  await addWording(member.actor, nearRule.id, nearRule.wording);
  expect((await agent.raise(asking("Pay back order 4?"))).status).toBe("decided");
  expect((await member.read(near.id)).status).toBe("pending");
});
