import { expect, test } from "vitest";
import { callOf, gatedTeam } from "../gate/support";
import { serveApi } from "../support/api";
import { expectInvalid, expectProblem } from "../support/client";
import { choosing } from "../support/insights";
import { everythingStored } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

const REFUND = { questions: [{ question: "Approve this refund?", options: ["Yes", "No"] }] };
const TOUCH = { tool: "Bash", arguments: { command: "touch y" } };
const offering = (option) => ({ question: "Which?", options: [{ label: "A", ...option }, "B"] });

test.each([
  ["title", { ...REFUND, title: "Order 1: 12 EUR" }, { title: "Order 2: 90,000 EUR" }],
  ["title where there was none", REFUND, { title: "Order 2: 90,000 EUR" }],
  ["title over a call", { action: TOUCH, title: "On staging" }, { title: "On production" }],
  ["question over a call", { action: TOUCH, question: "Here?" }, { question: "There?" }],
  ["folder", { action: TOUCH }, { action: { ...TOUCH, context: { cwd: "/prod" } } }],
  ["preview", offering({ preview: "keep" }), offering({ preview: "delete" })],
  ["value", offering({ value: 5 }), offering({ value: 5000 })],
  ["unknown field", { ...REFUND, amount: 12 }, { amount: 90_000 }],
  ["kind", { title: "Out of quota" }, { kind: "record" }],
])("a key with another %s is a conflict", async (_part, request, change) => {
  const { agent } = await createTeam();
  const { id } = await agent.raise({ key: "k", ...request });
  const other = await agent.post("/escalations", { key: "k", ...request, ...change });
  expectProblem(other, 409, "key_conflict");
  const retry = { key: "k", ...request, summary: "Reworded", attempts: [{ tool: "a", ms: 3 }] };
  expect(await agent.post("/escalations", retry)).toMatchObject({ status: 200, body: { id } });
});

test("the gate takes a call under another title or folder for another ask", async () => {
  const { agent, gate } = await gatedTeam();
  const call = callOf("pay", { amount: 1 }, { title: "Order 1" });
  await gate(call);
  expectProblem(await agent.post("/gate", { ...call, title: "Order 2" }), 409, "key_conflict");
  const look = callOf("look");
  await gate(look);
  const elsewhere = { ...look, action: { ...look.action, context: { cwd: "/prod" } } };
  expectProblem(await agent.post("/gate", elsewhere), 409, "key_conflict");
});

const REGION = { kind: "question", questions: [{ options: [{ label: "EU" }, { label: "US" }] }] };

test.each([
  [{ title: "Region", question: "Which?", options: ["EU", "US"] }, REGION],
  [{ question: "Which?", choices: ["EU", "US"] }, REGION],
  [{ title: "Which region?", options: ["EU", "US"] }, REGION],
  [{ questions: [{ text: "Which?", choices: [{ name: "EU" }, { text: "US" }] }] }, REGION],
  [{ summary: "Which region?", options: ["EU", "US"] }, REGION],
  [
    { title: "Region", prompt: "Which?", options: ["EU", "US"] },
    { questions: [{ question: "Which?" }] },
  ],
  [{ action: { tool: "ping" } }, { action: { arguments: {} } }],
  [{ action: { name: "pay", args: { a: 1 } } }, { action: { tool: "pay", arguments: { a: 1 } } }],
  [{ title: "Stuck", urgency: "Medium" }, { urgency: "normal" }],
  [{ title: "Stuck", urgency: "urgent" }, { urgency: "high" }],
  [{ title: "Stuck", priority: "CRITICAL" }, { urgency: "high" }],
])("reads %j", async (request, read) => {
  const { agent } = await createTeam();
  const escalation = await agent.raise(request);
  expect(escalation).toMatchObject(read);
  expect(escalation.unknownFields).toBeUndefined();
});

test("keeps every other field for the reviewer, with where it was", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise({
    questions: JSON.stringify([{ question: "Which?", options: ["A", { label: "B", price: 9 }] }]),
    question: "And this?",
    context: { customer: "Dana" },
    status: "decided",
    "a/b": 1,
    attempts: [{ tool: "look" }, { tool: "look", ms: 12 }],
  });
  const { status, unknownFields } = await member.read(id);
  expect(status).toBe("pending");
  expect(unknownFields).toEqual({
    "/question": "And this?",
    "/context": { customer: "Dana" },
    "/status": "decided",
    "/a~1b": 1,
    "/questions/0/options/1/price": 9,
    "/attempts/1/ms": 12,
  });
});

test("a name that a caller uses for something of its own is an unknown field", async () => {
  const { agent } = await createTeam();
  const action = { ...TOUCH, context: { user: { id: 1 } } };
  const { unknownFields } = await agent.raise({ action, priority: "P1", options: { dry: true } });
  expect(Object.keys(unknownFields).sort()).toEqual(["/action/context", "/options", "/priority"]);
});

test("a hidden argument stays hidden in an unknown copy of the arguments", async () => {
  const { agent, member } = await createTeam();
  const values = { born: "1980-01-02" };
  const action = { tool: "enrol", arguments: values, raw: values };
  const { id } = await agent.raise({ action, input: values, sensitive: "/action/arguments/born" });
  expect((await member.get(`/escalations/${id}`)).text).not.toContain("1980");
});

test("hides secrets and sensitive paths in unknown fields and options' values", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise({
    ...offering({ value: { password: "option-hunter2" } }),
    api_key: "top-level-hunter2",
    customer: { ssn: "078-05-1120" },
    sensitive: ["/customer/ssn"],
  });
  expect(JSON.stringify(await member.read(id))).not.toMatch(/hunter2|078-05/);
  expect(await everythingStored()).not.toMatch(/hunter2|078-05/);
  await member.perform("answer", id, choosing("A"));
  expect((await agent.read(id)).decision.answers[0].values).toEqual([
    { password: "option-hunter2" },
  ]);
});

test("refuses what a synonym would make ambiguous or leave in the clear", async () => {
  const { agent } = await createTeam();
  const hidden = { action: { tool: "a", args: { ssn: "1" } }, sensitive: ["/action/args/ssn"] };
  expectInvalid(await agent.post("/escalations", hidden), "sensitive[0]", "another name");
  const twice = '{"action":{"tool":"pay","args":{"amount":1,"amount":2}}}';
  expectInvalid(await agent.post("/escalations", twice), "action.args.amount", "twice");
});

test("an answer carries its options' values, digit for digit", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise(
    '{"question":"Which?","multiSelect":true,"options":[{"label":"A","value":0.10},{"label":"B","value":null},"C"]}',
  );
  await member.perform("answer", id, choosing("A", "B", "C"));
  const { text, body } = await agent.get(`/escalations/${id}`);
  expect(text).toContain('"values":[0.10,null,"C"]');
  expect(body.message).toContain("Chosen: A (value: 0.10)");
});
