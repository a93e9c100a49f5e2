import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { atOnce, expectInvalid, expectProblem, tally } from "../support/client";
import { APPROVAL, APPROVE, approvalOf, BLOCKER, CHOOSE_EU, QUESTION } from "../support/requests";
import { GITHUB_TOKEN } from "../support/secrets";
import { createTeam } from "../support/team";

serveApi();

test("100 concurrent raises with one key make one escalation", async () => {
  const { agent, member } = await createTeam();
  const replies = await atOnce(100, () => agent.post("/escalations", { ...APPROVAL, key: "k" }));
  expect(tally(replies)).toEqual({ 200: 99, 201: 1 });
  const ids = new Set(replies.map(({ body }) => body.id));
  expect(await member.idsAt("/escalations")).toEqual([...ids]);
});

test("without a key, or from another agent, each request is new", async () => {
  const { agent, newAgent } = await createTeam();
  const other = await newAgent("other-bot");
  const keyed = { ...QUESTION, key: "k" };
  const raised = [
    agent.raise(QUESTION),
    agent.raise(QUESTION),
    agent.raise(keyed),
    other.raise(keyed),
  ];
  expect(new Set((await Promise.all(raised)).map(({ id }) => id)).size).toBe(4);
});

test("a new run with other evidence gets the earlier decision", async () => {
  const { agent, decided } = await createTeam();
  const { id } = await decided({ ...QUESTION, key: "k", summary: "First" }, CHOOSE_EU);
  const again = { ...QUESTION, key: "k", summary: "Second", run: { id: "new" } };
  const { status, body } = await agent.post("/escalations", again);
  expect(status).toBe(200);
  expect(body).toMatchObject({ id, summary: "First", decision: CHOOSE_EU });
});

test("compares asks in canonical form", async () => {
  const { agent } = await createTeam();
  const call = (values) => `{"key":"call","action":{"tool":"pay","arguments":${values}}}`;
  const { id } = await agent.raise(call('{"a":0.10,"b":"é"}'));
  expect((await agent.raise(call('{"b":"\\u00e9","a":1e-1}'))).id).toBe(id);

  const asked = await agent.raise({ ...QUESTION, key: "ask" });
  const questions = [{ question: " Which  region?", options: [{ label: "EU" }, "US"] }];
  expect((await agent.raise({ questions, key: "ask" })).id).toBe(asked.id);
});

const TOKEN = GITHUB_TOKEN.text;

test.each([
  ["another amount", '{"amount":40}', '{"amount":400}'],
  ["another type", '{"amount":40}', '{"amount":"40"}'],
  ["the last of nineteen digits", "[2512292042121000001]", "[2512292042121000002]"],
  ["only a masked value", `{"use":"${TOKEN}a"}`, `{"use":"${TOKEN}b"}`],
])("a key reused with %s is a conflict, never the earlier approval", async (_name, ...values) => {
  const { agent, decided } = await createTeam();
  const [first, second] = values.map(
    (text) => `{"key":"k","action":{"tool":"pay","arguments":${text}}}`,
  );
  const { id } = await decided(first, APPROVE);
  const reply = await agent.post("/escalations", second);
  expectProblem(reply, 409, "key_conflict");
  expect(reply.body.escalation.id).toBe(id);
});

test("a key reused for another tool or title is a conflict", async () => {
  const { agent } = await createTeam();
  await agent.raise({ ...approvalOf({}), key: "call" });
  const otherTool = { ...approvalOf({}, { tool: "delete" }), key: "call" };
  expectProblem(await agent.post("/escalations", otherTool), 409, "key_conflict");
  await agent.raise({ ...BLOCKER, key: "stuck" });
  expectProblem(
    await agent.post("/escalations", { title: "Else", key: "stuck" }),
    409,
    "key_conflict",
  );
});

test("a reworded question still learns the decision from the conflict", async () => {
  const { agent, decided } = await createTeam();
  await decided({ ...QUESTION, key: "k" }, CHOOSE_EU);
  const reply = await agent.post("/escalations", { questions: [{ question: "Where?" }], key: "k" });
  expectProblem(reply, 409, "key_conflict");
  expect(reply.body.escalation.decision).toMatchObject(CHOOSE_EU);
});

test.each([
  ["bare", "order/812", "order/812"],
  ["quoted", '"order/812"', "order/812"],
  ["in UTF-8", Buffer.from("заказ/812").toString("latin1"), "заказ/812"],
  ["in Latin-1", "café/812", "café/812"],
])("the Idempotency-Key header, %s, means the same as key", async (_name, header, key) => {
  const { agent } = await createTeam();
  const { body } = await agent.post("/escalations", QUESTION, { "Idempotency-Key": header });
  expect(await agent.raise({ ...QUESTION, key })).toMatchObject({ id: body.id, key });
});

test("a header and a key sent together must agree", async () => {
  const { agent } = await createTeam();
  const send = (key) =>
    agent.post("/escalations", `{"title":"x","key":${key}}`, {
      "Idempotency-Key": "2512292042121000001",
    });
  expect((await send("2512292042121000001")).status).toBe(201);
  expectInvalid(await send('"another"'), "key");
  expectInvalid(await send('{"toString":1}'), "key");
});
