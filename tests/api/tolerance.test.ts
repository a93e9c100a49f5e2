import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { expectInvalid } from "../support/client";
import { APPROVAL, APPROVE, approvalOf, BLOCKER, QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

function withOptions(options) {
  return { questions: [{ question: "Which?", options }] };
}

function numbered(count) {
  return Array.from({ length: count }, (_, index) => `Number ${index}`);
}

const ASKED = { questions: [{ options: [{ label: "EU" }, { label: "US" }] }] };

test.each([
  ["questions as JSON text", { questions: JSON.stringify(QUESTION.questions) }, ASKED, "decoded"],
  ["options as JSON text", withOptions('["EU", "US"]'), ASKED, "decoded"],
  ["an option repeated", withOptions(["EU", { label: "US" }, "EU"]), ASKED, "repeated"],
  ["another letter case", { ...BLOCKER, urgency: "HIGH" }, { urgency: "high" }, '"HIGH"'],
  ["null for an absent field", { ...QUESTION, action: null }, { kind: "question" }, "null"],
  ["an unknown field", { ...BLOCKER, reviewer: "Ada" }, { assignee: null }, '"reviewer"'],
  [
    "a field in snake case",
    { questions: [{ question: "Which?", multi_select: "true" }] },
    { questions: [{ multiSelect: true }] },
    "multi_select",
  ],
])("accepts %s with a warning", async (_name, request, read, words) => {
  const { agent } = await createTeam();
  const escalation = await agent.raise(request);
  expect(escalation).toMatchObject(read);
  expect(escalation.warnings).toContainEqual(expect.stringContaining(words));
});

test("keeps all of 10 questions and 25 options, and refuses more", async () => {
  const { agent } = await createTeam();
  const questions = numbered(10).map((question) => ({ question, options: numbered(25) }));
  const escalation = await agent.raise({ questions });
  expect(escalation.questions.map(({ options }) => options.length)).toEqual(Array(10).fill(25));
  expect(escalation.warnings.join()).toMatch(/25 to choose from.*10 questions/);

  const eleven = { questions: [...questions, questions[0]] };
  expectInvalid(await agent.post("/escalations", eleven), "questions", "at most 10 items");
  const tooMany = await agent.post("/escalations", withOptions(numbered(26)));
  expectInvalid(tooMany, "questions[0].options", "at most 25 items, but got a list of 26");
});

test("refuses one label with two descriptions", async () => {
  const { agent } = await createTeam();
  const options = ["Paris", "Rome"].map((description) => ({ label: "EU", description }));
  expectInvalid(
    await agent.post("/escalations", withOptions(options)),
    "questions[0].options[1].label",
  );
});

test("refuses a suggestion that names no real option or verdict", async () => {
  const { agent } = await createTeam();
  const asia = { ...QUESTION, suggestion: { answers: [{ selected: ["Asia"] }] } };
  const path = "suggestion.answers[0].selected";
  expectInvalid(await agent.post("/escalations", asia), path, 'The options are "EU", "US"');
  const stop = { ...APPROVAL, suggestion: { verdict: "stop" } };
  expectInvalid(await agent.post("/escalations", stop), "suggestion.verdict");
});

test.each([[{ filter: '{"a": 1}', count: "5", force: "true", Tool: null }], ['{"a": 1}'], [[1]]])(
  "never coerces the arguments %j",
  async (values) => {
    const { agent, decided } = await createTeam();
    const { id } = await decided(approvalOf(values), APPROVE);
    expect((await agent.perform("redeem", id, { holder: "one" })).arguments).toEqual(values);
  },
);

test("keeps a repeated key's last value, except in arguments", async () => {
  const { agent, member } = await createTeam();
  const { trigger } = await agent.raise('{"title":"x","trigger":{"content":{"a":1,"a":2}}}');
  expect(trigger.content).toEqual({ a: 2 });
  const call = '{"action":{"tool":"pay","arguments":{"to":[{"a":1,"a":2}]}}}';
  expectInvalid(await agent.post("/escalations", call), "action.arguments.to[0].a", "twice");
  const { id } = await agent.raise(APPROVAL);
  const edit = '{"verdict":"edit","arguments":{"a":1,"a":2}}';
  expectInvalid(await member.attempt("answer", id, edit), "arguments.a", "twice");
});

test("stores NUL and lone surrogates in every field of text", async () => {
  const { agent, member, decided } = await createTeam();
  const odd = "a\0b\ud800c";
  const request = { title: odd, key: odd, labels: { [odd]: odd }, run: { id: odd } };
  const { id } = await decided(
    { ...request, ...approvalOf({}, { tool: odd }) },
    { ...APPROVE, note: odd },
  );
  expect(await agent.read(id)).toMatchObject({ ...request, decision: { note: odd } });
  expect(await member.idsAt("/escalations?q=a%00b")).toEqual([id]);
});
