import { spawn } from "node:child_process";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { issueKey } from "@/lib/access/commands";
import { reviewEscalation } from "@/lib/answering/review";
import { config } from "@/lib/platform/config";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { freePort } from "@/lib/server/free-port";
import { python, pythonVariables } from "@/scripts/python.mjs";
import { serveApi } from "@/tests/support/api";
import { createTeam } from "@/tests/support/team";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const TOKEN = "a-token-for-the-runtime";
const SOON = { timeout: 60_000 };
let team: Awaited<ReturnType<typeof createTeam>>;
let child: ReturnType<typeof spawn>;
let runtimeUrl = "";
let printed = "";

beforeAll(async () => {
  team = await createTeam();
  const { url } = config();
  const port = await freePort();
  runtimeUrl = `http://127.0.0.1:${port}`;
  const env = {
    ...process.env,
    ...pythonVariables,
    TOKEN,
    PORT: String(port),
    HOLDPOINT_URL: url,
    HOLDPOINT_KEY: team.agent.key,
    HOOK_URL: `${url}/api/v1/hooks/promptise/${await issueKey({ org: team.org, hook: true })}`,
  };
  child = spawn(python, [join(import.meta.dirname, "runtime.py")], { env });
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  await vi.waitFor(() => expect(printed).toMatch(/^ready$/m), SOON);
  await team.member.post("/channels", { type: "promptise", url: runtimeUrl, token: TOKEN });
}, 120_000);

afterAll(() => child.kill("SIGKILL"));

const run = (name) => child.stdin.write(`${name}\n`);
const payments = (to) => printed.match(new RegExp(`sent \\d+ to ${to}`, "g")) ?? [];

async function statusOf(name) {
  const headers = { authorization: `Bearer ${TOKEN}` };
  return (await fetch(`${runtimeUrl}/api/v1/processes/${name}`, { headers })).json();
}

async function pendingFor(agent) {
  const pending = () => team.member.idsAt(`/escalations?status=pending&agent=${agent}`);
  await expect.poll(pending, SOON).toHaveLength(1);
  return team.member.read((await pending())[0]);
}

async function timelineOf({ id }) {
  return stringifyJson((await reviewEscalation(team.member.actor, id)).timeline);
}

test("a test of the saved runtime reaches it", async () => {
  const [{ id }] = (await team.member.get("/channels")).body.items;
  expect((await team.member.post(`/channels/${id}/test`)).body).toEqual({
    sent: true,
    error: null,
  });
});

test("over budget it suspends, and with a raised limit it runs again", async () => {
  run("spender");
  run("spender");
  const alert = await pendingFor("spender");
  expect(alert.alert).toMatchObject({
    subject: "max_tool_calls_per_day",
    details: { limit: 1, value: 2, tool: "send" },
  });
  await expect.poll(() => statusOf("spender"), SOON).toMatchObject({ state: "suspended" });
  expect(payments("spender")).toHaveLength(1);

  await team.member.perform("answer", alert.id, { verdict: "resume", limit: 5, note: "Go on." });
  await expect
    .poll(() => timelineOf(alert), SOON)
    .toContain("Set max_tool_calls_per_day to 5. Passed on the note. Resumed spender.");
  run("spender");
  await expect.poll(() => payments("spender"), SOON).toHaveLength(2);
  expect((await statusOf("spender")).state).toBe("running");
});

test("a stuck process raises a health alert, and stop stops it", async () => {
  run("repeater");
  const alert = await pendingFor("repeater");
  expect(alert.alert).toMatchObject({ subject: "stuck", details: { tool_name: "send" } });
  await team.member.perform("answer", alert.id, { verdict: "stop" });
  await expect.poll(() => timelineOf(alert), SOON).toContain("Stopped repeater.");
  expect((await statusOf("repeater")).state).toBe("stopped");
});

test("a doubtful judge pauses the mission, and resume resumes it", async () => {
  run("doubter");
  const alert = await pendingFor("doubter");
  expect(alert.alert.details).toMatchObject({ value: 0.2, reasoning: "Little progress." });
  expect((await statusOf("doubter")).mission_state).toBe("paused");
  await team.member.perform("answer", alert.id, { verdict: "resume" });
  await expect.poll(() => timelineOf(alert), SOON).toContain("Resumed doubter's mission.");
  expect((await statusOf("doubter")).mission_state).toBe("active");
});

test("a tool approval waits in the inbox: a rejection runs nothing, and an edit runs as edited", async () => {
  run("payer");
  const first = await pendingFor("billing-bot");
  expect(first.action).toMatchObject({ tool: "send", arguments: { to: "payer", amount: 500 } });
  expect(Date.parse(first.expiresAt) - Date.parse(first.createdAt)).toBeCloseTo(120_000, -4);
  await team.member.perform("answer", first.id, { verdict: "reject" });

  run("payer");
  const second = await pendingFor("billing-bot");
  await team.member.perform("answer", second.id, {
    verdict: "edit",
    arguments: { to: "payer", amount: 50 },
  });
  await expect.poll(() => payments("payer"), SOON).toEqual(["sent 50 to payer"]);
});
