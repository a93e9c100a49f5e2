import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { api } from "@/lib/api/app";
import { config } from "@/lib/platform/config";
import { PROBLEMS } from "@/lib/platform/errors";
import { inSeconds, serveApi } from "../support/api";
import { clientFor } from "../support/client";
import { ALERT, APPROVAL, BLOCKER, CHOOSE_EU, editTo, QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

const anyone = clientFor();

async function readDocument() {
  return (await anyone.get("/openapi.json")).body;
}

function violations({ components }, content, value) {
  const [{ schema }] = Object.values(content);
  return new Validator({ ...schema, components }, { draft: "2020-12" }).validate(value).errors;
}

function operationsOf(document) {
  return Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
}

test("the document has each route, with its parameters and no dangling reference", async () => {
  const document = await readDocument();
  const operations = operationsOf(document);
  const served = api.routes.map(({ method, path }) => `${method} ${path}`);
  const described = operations.map(
    ({ method, path }) => `${method.toUpperCase()} /api/v1${path.replace(/\{\w+\}/, ":id")}`,
  );
  expect(
    [
      ...described,
      "GET /api/v1/openapi.json",
      "GET /api/v1/docs",
      "POST /api/v1/mcp",
      "POST /api/v1/hooks/slack/:id",
      "POST /api/v1/hooks/promptise/:id",
      "GET /api/v1/health/live",
      "GET /api/v1/prometheus",
    ].toSorted(),
  ).toEqual(served.toSorted());
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { path, parameters = [] } of operations) {
    const declared = parameters.filter((one) => one.in === "path").map(({ name }) => `{${name}}`);
    expect(declared).toEqual(path.match(/\{\w+\}/g) ?? []);
  }
  const names = Object.keys(document.components.schemas).map(
    (name) => `#/components/schemas/${name}`,
  );
  const references = JSON.stringify(document).match(/(?<="\$ref":")[^"]+/g);
  expect(names).toEqual(expect.arrayContaining([...new Set(references)]));
});

test("real requests and replies of every operation satisfy it", async () => {
  const document = await readDocument();
  const untried = new Set(operationsOf(document).map(({ operationId }) => operationId));
  async function check(client, name, id, body) {
    const { method, path, requestBody, responses } = operationsOf(document).find(
      (one) => one.operationId === name,
    );
    untried.delete(name);
    if (body) expect(violations(document, requestBody.content, body), name).toEqual([]);
    const reply = await client[method](path.replace(/\{\w+\}/, id), body);
    const { content } = responses[reply.status] ?? responses.default;
    expect(Object.keys(content)).toEqual([reply.headers.get("content-type")]);
    expect(violations(document, content, reply.body), name).toEqual([]);
    expect(violations(document, content, {}), name).not.toEqual([]);
    return reply.body;
  }

  const { agent, member } = await createTeam();
  const question = await check(agent, "raise", "", QUESTION);
  await check(member, "claim", question.id, {});
  await check(member, "release", question.id);
  await check(member, "assign", question.id, { to: member.actor.email });
  await check(member, "snooze", question.id, { until: inSeconds(60) });
  await check(member, "note", question.id, { note: "Asked legal." });
  await check(member, "answer", question.id, CHOOSE_EU);
  await check(member, "answerMany", "", { ids: [question.id], answer: CHOOSE_EU });
  expect((await check(member, "answer", question.id, CHOOSE_EU)).code).toBe("already_closed");
  await check(agent, "withdraw", (await check(agent, "raise", "", ALERT)).id, { reason: "Over" });
  const evidence = {
    trigger: { content: null },
    attempts: [{ tool: "look" }],
    run: { id: "run", state: [] },
  };
  const { id } = await check(agent, "raise", "", {
    ...APPROVAL,
    ...evidence,
    validFor: 600,
    expiresAt: inSeconds(600),
  });
  await check(member, "answer", id, editTo({ amount: 1 }));
  await check(member, "confirmRestored", id, { ran: false });
  await check(agent, "redeem", id, { holder: "one" });
  await check(agent, "reportResult", id, { status: "succeeded" });
  await check(agent, "listOutcomes");
  await check(agent, "acknowledge", id);
  await check(member, "getEscalation", id);
  await check(member, "listEscalations");
  await check(agent, "gate", "", { ...APPROVAL, key: "gated", cost: 1 });
  await check(agent, "reportRun", "", { id: "run", event: "start" });
  await check(agent, "listTools", "", { tools: [{ name: "look", description: "Looks." }] });
  await check(agent, "requestPromptiseApproval", "", { request_id: "one", tool_name: "pay" });
  await check(agent, "pollPromptiseApproval", "one");
  await check(member, "suspendAgent", "billing-bot", { note: "A moment." });
  await check(member, "getAgentStatus", "billing-bot");
  await check(member, "resumeAgent", "billing-bot");
  await check(member, "updateAgent", "billing-bot", { requiredEvidence: ["goal"] });
  await check(member, "getAgent", "billing-bot");
  await check(member, "updateOrganization", "", { alwaysReview: ["wire"], targets: { high: 60 } });
  await check(member, "getOrganization");
  const rule = await check(member, "createStandingAnswer", "", {
    match: { question: ["Which?"] },
    answer: { note: "This." },
  });
  await check(member, "listStandingAnswers");
  await check(agent, "getGuidance");
  await check(member, "revokeStandingAnswer", rule.id);
  await check(member, "getMetrics");
  await check(member, "listFindings");
  await check(agent, "listAssignments");
  // Refused as private, so nothing is sent.
  const channel = await check(member, "createChannel", "", {
    type: "webhook",
    url: `${config().url}/hook`,
  });
  await check(member, "updateChannel", channel.id, { name: "Ledger" });
  await check(member, "testChannel", channel.id);
  await check(member, "listChannels");
  await agent.raise({ ...QUESTION, goal: "Close the books" });
  await check(member, "resendDelivery", (await check(member, "listDeliveries")).items[0].id);
  await check(member, "removeChannel", channel.id);
  await check(anyone, "health");
  expect([...untried]).toEqual([]);
});

test("the reference page covers every operation and problem, and loads nothing", async () => {
  const { text, headers } = await anyone.get("/docs");
  expect(headers.get("content-type")).toContain("text/html");
  const operations = operationsOf(await readDocument()).map(({ operationId }) => operationId);
  const links = text.match(/(?<=href="#)\w+/g);
  const anchors = text.match(/(?<= id=")\w+/g);
  expect(anchors).toEqual(
    expect.arrayContaining([...operations, ...Object.keys(PROBLEMS), ...links]),
  );
  expect(text).not.toMatch(/<script|<link|src=|undefined|\[object/);
});

test("the API also works with web requests alone, as Next mounts it", async () => {
  const { agent } = await createTeam();
  const headers = { authorization: `Bearer ${agent.key}` };
  const send = (body) =>
    api.request("/api/v1/escalations?wait=0.01", { method: "POST", headers, body });
  expect(await (await send(JSON.stringify(BLOCKER))).json()).toMatchObject(BLOCKER);
  expect((await send(" ".repeat(1024 * 1024 + 1))).status).toBe(413);
});
