import { describe, expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { serveApi, untilWaiting } from "@/tests/support/api";
import { clientFor, expectProblem } from "@/tests/support/client";
import { createTeam } from "@/tests/support/team";
import { connect, GENERATIONS } from "./support/mcp";

serveApi();

const REGION = { key: "region", questions: [{ question: "Which region?", options: ["EU", "US"] }] };
const CHOOSE_EU = { answers: [{ selected: ["EU"] }] };
const HEADERS = {
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
};

describe.each(GENERATIONS)("$name", (generation) => {
  async function setUp() {
    const team = await createTeam();
    const transport = new generation.Http(new URL(`${config().url}/api/v1/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${team.agent.key}` } },
    });
    const { client, call } = await connect(generation, transport);
    const escalate = async (request) =>
      (await call("escalate", request)).structuredContent.escalations[0];
    return { ...team, client, call, escalate };
  }

  test("lists tools whose schemas stand alone, in its own revision", async () => {
    const { client } = await setUp();
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["escalate", "check_outcome", "withdraw", "read_guidance"]),
    );
    expect(JSON.stringify(tools)).not.toContain("$ref");
    const { questions } = tools.find(({ name }) => name === "escalate").inputSchema.properties;
    expect(questions.items.properties.options.items.required).toEqual(["label"]);
    if (generation.name === "SDK 2") expect(client.getProtocolEra()).toBe("modern");
  });

  test("escalates once for a key, waits, and keeps the outcome until acknowledged", async () => {
    const { member, call, escalate } = await setUp();
    const { id, status } = await escalate(REGION);
    expect(status).toBe("pending");
    expect((await escalate({ ...REGION, wait: 0.01 })).id).toBe(id);

    const waiting = call("check_outcome", { id, wait: 600 });
    await untilWaiting(`escalation:${id}`);
    await member.perform("answer", id, CHOOSE_EU);
    expect((await waiting).text).toContain("Chosen: EU");

    expect((await call("check_outcome")).text).toContain(id);
    await call("acknowledge", { id });
    expect((await call("check_outcome")).structuredContent.escalations).toEqual([]);
  });

  test("hands over an edited approval once, and takes its result", async () => {
    const { member, call, escalate } = await setUp();
    const { id } = await escalate({ action: { tool: "refund", arguments: { amount: 90 } } });
    expect((await call("redeem_approval", { id })).text).toContain("not_approved");
    await member.perform("answer", id, '{"verdict": "edit", "arguments": {"amount": 0.10}}');
    expect((await call("redeem_approval", { id })).text).toContain('{"amount":0.10}');
    expect(await call("redeem_approval", { id })).toMatchObject({ isError: true });
    await call("report_result", { id, status: "succeeded" });
    expect(await member.read(id)).toMatchObject({
      result: { status: "succeeded" },
      acknowledgedAt: expect.any(String),
    });
  });

  test("withdraws, and reads guidance", async () => {
    const { member, call, escalate } = await setUp();
    const { id } = await escalate(REGION);
    await call("withdraw", { id, reason: "Found it" });
    expect(await member.read(id)).toMatchObject({ withdrawalReason: "Found it" });
    await member.post("/standing-answers", { instruction: "Prefer the EU." });
    expect((await call("read_guidance")).text).toContain("Prefer the EU.");
  });

  test("forgives what the API forgives, and words refusals for the model", async () => {
    const { member, call, escalate, newAgent } = await setUp();
    const loose = await call("escalate", { questions: JSON.stringify(REGION.questions) });
    expect(loose.text).toContain("Warning: questions came as a JSON string");
    expect(await call("escalate", { ...REGION, urgency: "now" })).toMatchObject({
      isError: true,
      text: expect.stringContaining("urgency: Expected one of"),
    });

    await member.perform("answer", (await escalate(REGION)).id, CHOOSE_EU);
    const reworded = await call("escalate", { key: "region", questions: ["Where?"] });
    expect(reworded.text).toMatch(/key_conflict.*Chosen: EU/s);

    const { id } = await (await newAgent("other")).raise(REGION);
    expect((await call("check_outcome", { id })).text).toContain("not_found");
    await expect(call("answer")).rejects.toThrow("There is no tool answer");
  });
});

test("arguments keep their digits, and an ambiguous call is refused", async () => {
  const { agent, member } = await createTeam();
  const escalate = (values: string) =>
    agent.post(
      "/mcp",
      `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "escalate",
        "arguments": {"action": {"tool": "pay", "arguments": ${values}}}}}`,
      HEADERS,
    );
  await escalate('{"order":2512292042121000001,"fee":0.10}');
  expect((await member.get("/escalations")).text).toContain('2512292042121000001,"fee":0.10');
  expectProblem(await escalate('{"fee":1,"fee":2}'), 422, "invalid_input");
});

test("it takes one message at a time, by POST, from an agent", async () => {
  const { agent, member } = await createTeam();
  const list = { jsonrpc: "2.0", id: 1, method: "tools/list" };
  expectProblem(await clientFor().post("/mcp", list, HEADERS), 401, "unauthenticated");
  expectProblem(await member.post("/mcp", list, HEADERS), 403, "forbidden");
  expectProblem(await agent.post("/mcp", [list, list], HEADERS), 422, "invalid_input");
  expect((await agent.get("/mcp")).status).toBe(405);
});
