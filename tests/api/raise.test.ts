import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { serveApi } from "../support/api";
import { expectInvalid, expectProblem } from "../support/client";
import { ALERT, APPROVAL, APPROVE, BLOCKER, QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test.each([
  ["question", QUESTION, "Which region?", null],
  ["approval", APPROVAL, "Run refund: order 812, amount 40", "authority"],
  ["alert", ALERT, "Budget: tokens", null],
  ["blocker", BLOCKER, BLOCKER.title, null],
])("infers a pending %s, with its title and defaults", async (kind, request, title, gap) => {
  const { agent } = await createTeam();
  const { status, body } = await agent.post("/escalations", request);
  expect(status).toBe(201);
  expect(body).toMatchObject({ kind, title, gap, status: "pending", urgency: "normal" });
  expect(body).toMatchObject({ agent: "billing-bot", occurrences: 1, flags: [], decision: null });
  expect(await agent.read(body.id)).toEqual(body);
});

test("returns the request's fields, with options as objects and a link to its page", async () => {
  const { agent, org } = await createTeam();
  const fields = {
    title: "Pick a region",
    urgency: "high",
    gap: "domain",
    key: "order-812/region",
    goal: "Ship order 812",
    summary: "The address is **ambiguous**.",
    trigger: { source: "email", content: { city: "Paris", country: null } },
    attempts: [{ tool: "geocode", arguments: ["Paris"], result: null, error: "Two", count: 2 }],
    suggestion: { answers: [{ selected: ["EU"] }], assumption: "France", confidence: 0.7 },
    preconditions: ["The order is open"],
    run: { id: "run-1", step: "ship", state: { turn: 3 } },
    labels: { team: "billing" },
    links: [{ title: "Order", url: "https://shop.example/812" }],
  };
  const { id } = await agent.raise({ ...QUESTION, ...fields });
  const escalation = await agent.read(id);
  expect(escalation).toMatchObject({ ...fields, warnings: [] });
  expect(escalation.questions[0].options).toEqual([{ label: "EU" }, { label: "US" }]);
  expect(escalation.url).toBe(`${config().url}/${org}/escalations/${id}`);
});

test("keeps a record without it ever being pending, answerable or an outcome", async () => {
  const { agent, member } = await createTeam();
  const { id, status } = await agent.raise({ ...BLOCKER, kind: "record" });
  expect(status).toBe("recorded");
  expect(await member.idsAt("/escalations?view=inbox")).toEqual([]);
  expect(await agent.idsAt("/outcomes")).toEqual([]);
  expectProblem(await member.attempt("answer", id, { note: "Seen" }), 409, "already_closed");
});

test.each([
  ["an empty request", {}, "questions", "Say what is needed"],
  ["a kind without its field", { ...BLOCKER, kind: "approval" }, "action", "required"],
  ["a call without a tool", { action: { arguments: {} } }, "action.tool", "required"],
  ["an unknown urgency", { ...BLOCKER, urgency: "asap" }, "urgency", 'low, but got "asap"'],
  ["a blank question", { questions: [{ question: " " }] }, "questions[0].question", "blank"],
  ["a script link", { ...BLOCKER, links: [{ url: "javascript:go()" }] }, "links[0].url", "http"],
  ["a dotted path", { ...BLOCKER, sensitive: ["action.ssn"] }, "sensitive[0]", "JSON Pointer"],
  ["a list for a body", [BLOCKER], "", "Expected an object"],
  ["a long number", `{"title":1${"0".repeat(99)}}`, "title", "100 characters"],
])("refuses %s, naming the field and the fix", async (_name, request, path, words) => {
  const { agent } = await createTeam();
  expectInvalid(await agent.post("/escalations", request), path, words);
});

test("words every refusal as a problem document", async () => {
  const { agent } = await createTeam();
  const { headers, body } = await agent.post("/escalations", '{"title": "x",}');
  expect(headers.get("content-type")).toBe("application/problem+json");
  expect(body).toEqual({
    type: `${config().url}/api/v1/docs#malformed_json`,
    title: expect.any(String),
    status: 400,
    code: "malformed_json",
    detail: expect.stringContaining("line 1, column 15"),
  });
  expectProblem(await agent.get("/nowhere"), 404, "not_found");
  expectProblem(await agent.get("/escalations/not-an-id"), 404, "not_found");
});

test("drops a byte-order mark, and refuses bytes that are not UTF-8", async () => {
  const { agent } = await createTeam();
  expect((await agent.raise('\ufeff{"title":"Café"}')).title).toBe("Café");
  const latin = Buffer.from('{"title":"Café"}', "latin1");
  expectProblem(await agent.post("/escalations", latin), 400, "malformed_json");
});

test.each([
  ["No trigger", QUESTION],
  ["No attempts", BLOCKER],
  ["no assumption", { ...APPROVAL, suggestion: APPROVE }],
  ["No key", APPROVAL],
  ["leads nowhere", { ...APPROVAL, sensitive: ["/action/arguments/ssn"] }],
])("warns of what a reviewer will miss: %s", async (words, request) => {
  const { agent } = await createTeam();
  expect((await agent.raise(request)).warnings).toContainEqual(expect.stringContaining(words));
});

test("refuses an omission once a manager requires the field, but for alerts and retries", async () => {
  const { agent, newMember } = await createTeam();
  const earlier = await agent.raise({ ...QUESTION, key: "earlier" });
  const settings = { requiredEvidence: ["goal", "attempts"] };
  const operator = await newMember("operator");
  expectProblem(await operator.patch("/agents/billing-bot", settings), 403, "forbidden");
  const manager = await newMember("manager");
  expect((await manager.patch("/agents/billing-bot", settings)).body).toMatchObject(settings);

  const refused = await agent.post("/escalations", { ...QUESTION, goal: " ", attempts: [] });
  expectInvalid(refused, "goal", "required");
  expectInvalid(refused, "attempts", "required");
  const complete = { ...QUESTION, goal: "Ship it", attempts: [{ tool: "geocode" }] };
  expect((await agent.post("/escalations", complete)).status).toBe(201);
  expect((await agent.post("/escalations", ALERT)).status).toBe(201);
  expect((await agent.raise({ ...QUESTION, key: "earlier" })).id).toBe(earlier.id);
});
