import { expect, test } from "vitest";
import { findPrecedent } from "@/lib/insights/precedent";
import { serveApi } from "../support/api";
import { asking, choosing, saveRule } from "../support/insights";
import { APPROVAL, APPROVE, QUESTION, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test.each([
  [
    "a blocker whose title says what its question means",
    { kind: "blocker", title: "Drop the database", ...asking("Proceed?") },
  ],
  ["a call that comes with questions", { ...APPROVAL, ...QUESTION }],
  ["a call that its own agent advises against", { ...APPROVAL, suggestion: REJECT }],
])("%s goes to a person", async (_name, request) => {
  const { agent, member } = await createTeam();
  await saveRule(member, { match: { question: "Proceed?" }, answer: choosing("Yes") });
  await saveRule(member, { match: { tool: "refund", free: ["*"] }, answer: APPROVE });
  expect((await agent.raise(request)).status).toBe("pending");
});

test("the wording offered for a rule never drops a number that the rule kept", async () => {
  const { agent, member } = await createTeam();
  await saveRule(member, {
    match: { question: "Refund 20 for order {id}?" },
    answer: choosing("Yes"),
  });
  const { id } = await agent.raise(asking("Refund 90000 for order 77!"));
  expect((await findPrecedent(member.actor, id)).nearRule.wording).toBe(
    "Refund 90000 for order 77!",
  );
});

test("guidance leaves out rules that disagree", async () => {
  const { agent, member } = await createTeam();
  for (const [question, option] of [
    ["Ship?", "Yes"],
    ["ship ?", "No"],
    ["Pack?", "Yes"],
  ]) {
    await saveRule(member, { match: { question }, answer: choosing(option) });
  }
  expect((await agent.get("/guidance")).body.items).toMatchObject([
    { text: expect.stringContaining("Pack?") },
  ]);
});

test.each([
  ["denied", { refund: "deny" }, APPROVE],
  ["rejected", {}, REJECT],
])("no finding offers to allow a tool that was %s", async (_name, capabilities, verdict) => {
  const { member, decided } = await createTeam();
  await member.patch("/agents/billing-bot", { capabilities });
  await decided(APPROVAL, { ...verdict, feedback: "could_have_acted" });
  expect((await member.get("/findings")).body.items).toEqual([]);
});
