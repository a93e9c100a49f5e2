import { expect, test } from "vitest";
import { revealHiddenValues, reviewEscalation } from "@/lib/answering/review";
import { setMaskingPolicy } from "@/lib/settings/organization";
import { serveApi } from "../support/api";
import { approvalOf } from "../support/requests";
import { GITHUB_TOKEN } from "../support/secrets";
import { everythingStored, historyOf } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

const BY_AGENT = expect.stringMatching(/^\[hidden: by the agent #\w{8}\]$/);

test("sensitive paths hide any value from people, and not from the agent", async () => {
  const { agent, member } = await createTeam();
  const request = {
    ...approvalOf({ "a/b": "Lovelace", address: { city: "London" }, amount: 40 }),
    attempts: [
      { tool: "look", result: '{"name": "Lovelace"}' },
      { tool: "look", result: "None" },
    ],
    sensitive: ["/action/arguments/a~1b", "/action/arguments/address", "/attempts/*/result/name"],
  };
  const { id } = await agent.raise(request);
  expect(await member.read(id)).toMatchObject({
    action: { arguments: { "a/b": BY_AGENT, address: BY_AGENT, amount: 40 } },
    attempts: [{ result: BY_AGENT }, { result: "None" }],
  });
  expect(await agent.read(id)).toMatchObject(request);
  expect(await everythingStored()).not.toMatch(/Lovelace|London/);
  expect(await member.idsAt("/escalations?q=Lovelace")).toEqual([]);
});

test("a hidden option can be suggested and chosen without being seen", async () => {
  const { agent, member } = await createTeam();
  const choice = { answers: [{ selected: ["Babbage"] }] };
  const questions = [{ question: "Who?", options: ["Babbage", "Nobody"] }];
  const { id } = await agent.raise({
    questions,
    suggestion: choice,
    sensitive: ["/questions/0/options/0"],
  });
  const { suggestion } = await member.read(id);
  expect((await member.attempt("answer", id, suggestion)).text).not.toContain("Babbage");
  expect((await agent.read(id)).decision).toMatchObject({ ...choice, overridden: false });
});

test("an organization can hide its own paths, emails and phone numbers", async () => {
  const { agent, member } = await createTeam();
  const request = {
    ...approvalOf({ born: 1815 }),
    summary: "Ask ada@example.com or +44 20 7946 0958.",
  };
  expect(await member.read((await agent.raise(request)).id)).toMatchObject(request);

  const hiddenPaths = ["/action/arguments/born"];
  await setMaskingPolicy(member.actor, { hiddenPaths, hideEmails: true, hidePhones: true });
  const { id } = await agent.raise(request);
  const { summary, action } = await member.read(id);
  expect(summary).toMatch(
    /^Ask \[hidden: email address #\w+\] or \[hidden: phone number #\w+\]\.$/,
  );
  expect(action.arguments.born).toContain("by your organization");
  expect(await agent.read(id)).toMatchObject(request);
});

test("a manager can reveal sealed values, on the record, but never the run's state", async () => {
  const { agent, newMember } = await createTeam();
  const { text } = GITHUB_TOKEN;
  const { id } = await agent.raise({
    ...approvalOf([text]),
    summary: text,
    run: { id: "run", state: "Private" },
  });
  const operator = await newMember("operator");
  expect((await operator.read(id)).run).toEqual({ id: "run" });
  expect((await reviewEscalation(operator.actor, id)).hasHiddenValues).toBe(true);
  await expect(revealHiddenValues(operator.actor, id)).rejects.toMatchObject({ code: "forbidden" });
  await expect(revealHiddenValues((await createTeam()).member.actor, id)).rejects.toMatchObject({
    code: "not_found",
  });

  const { action, summary, run } = await revealHiddenValues(
    (await newMember("manager", "Grace")).actor,
    id,
  );
  expect([action.arguments, summary, run]).toEqual([
    [text],
    "[masked: GitHub token]",
    { id: "run" },
  ]);
  expect(await historyOf(id)).toEqual(["raised by billing-bot", "revealed by Grace"]);
  expect(await everythingStored()).not.toContain("Private");
});

test("a marker copied from another escalation opens nothing", async () => {
  const { agent, member, newAgent } = await createTeam();
  const { id } = await agent.raise(approvalOf([GITHUB_TOKEN.text]));
  const [marker] = (await member.read(id)).action.arguments;
  const copy = approvalOf({ marker, password: "its own" });
  expect(await (await newAgent("other-bot")).raise(copy)).toMatchObject(copy);
});
