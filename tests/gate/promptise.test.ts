import { expect, test } from "vitest";
import { issueKey } from "@/lib/access/commands";
import { passTime, serveApi } from "../support/api";
import { connect } from "../support/channels";
import { clientFor, expectInvalid, expectProblem } from "../support/client";
import { fakeService } from "../support/fakes/service";
import { BLOCKER, editTo } from "../support/requests";
import { createTeam } from "../support/team";
import { RESUME } from "./support";

// What the real runtime cannot be made to do on cue. The rest is in sdk/tests/promptise.

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const violation = {
  limit_name: "max_cost_per_day",
  limit_value: 40,
  current_value: 41.5,
  tool_name: null,
};
const BUDGET = {
  type: "budget_violation",
  process_id: "p-1",
  process_name: "Night Mailer",
  violation,
};
const DOUBT = { type: "low_confidence", process_id: "p-1", confidence: 0.4, reasoning: "Slow." };

async function hookedTeam() {
  const team = await createTeam();
  const token = await issueKey({ org: team.org, hook: true });
  const post = (payload) => clientFor().post(`/hooks/promptise/${token}`, payload);
  const escalate = async (payload) => team.member.read((await post(payload)).body.id);
  return { ...team, token, post, escalate };
}

async function runtimeIn(state: { state: string }) {
  const commands = [];
  const service = await fakeService({
    read: (request) => request,
    reply({ path }) {
      if (/resume|budget/.test(path)) commands.push(path.split("/").at(-1));
      return { body: { ...state, processes: [{ name: "listed", process_id: "p-9" }] } };
    },
  });
  return { ...service, commands, settings: { type: "promptise", url: service.origin } };
}

test("payloads fold by process, type and limit, under an agent named after the process", async () => {
  const { escalate } = await hookedTeam();
  const first = await escalate(BUDGET);
  expect(first).toMatchObject({
    agent: "night-mailer",
    alert: { details: { limit: 40, value: 41.5 } },
  });
  const restarted = { ...BUDGET, process_id: "p-2", something_new: 1 };
  expect(await escalate(restarted)).toMatchObject({ id: first.id, occurrences: 2 });
  const others = [
    { ...BUDGET, violation: { ...violation, limit_name: "max_cost_per_run" } },
    { ...BUDGET, process_name: "night mailer" },
    { ...BUDGET, process_name: "郵便" },
    { ...BUDGET, type: "something_new" },
  ];
  for (const payload of others) expect((await escalate(payload)).occurrences).toBe(1);
});

test("a payload without a name is matched by id: from before, from the runtime, or as itself", async () => {
  const { escalate, member, post } = await hookedTeam();
  await escalate(BUDGET);
  expect((await escalate(DOUBT)).agent).toBe("night-mailer");
  expect((await escalate({ ...DOUBT, process_id: "p-8" })).agent).toBe("process-p-8");
  await connect(member, await runtimeIn({ state: "running" }));
  expect((await escalate({ ...DOUBT, process_id: "p-9" })).agent).toBe("listed");
  expectInvalid(await post({ type: "low_confidence" }), "process_id");
});

test("a hook token is no key, and a key is no hook token", async () => {
  const { token, agent } = await hookedTeam();
  const asKey = clientFor(token, { "holdpoint-agent": "billing-bot" });
  expectProblem(await asKey.post("/escalations", BLOCKER), 401, "unauthenticated");
  expectProblem(
    await clientFor().post(`/hooks/promptise/${agent.key}`, BUDGET),
    401,
    "unauthenticated",
  );
});

test("a resume that comes before the suspension waits for it", async () => {
  const { escalate, member } = await hookedTeam();
  const state = { state: "running" };
  const runtime = await runtimeIn(state);
  const channel = await connect(member, runtime);
  await member.perform("answer", (await escalate(BUDGET)).id, { ...RESUME, limit: 80.5 });
  await channel.settled();
  expect(runtime.commands).toEqual([]);
  state.state = "suspended";
  await channel.after(10);
  expect(runtime.commands).toEqual(["budget", "resume"]);
});

test("a newer alert cancels a queued command for good", async () => {
  const { escalate, member } = await hookedTeam();
  const runtime = await runtimeIn({ state: "suspended" });
  const channel = await connect(member, runtime);
  runtime.setOutage({ status: 503 });
  await member.perform("answer", (await escalate(BUDGET)).id, RESUME);
  await channel.settled();
  await escalate(BUDGET);
  runtime.setOutage();
  await channel.after(60);
  const [command, ...rest] = await channel.log();
  expect([command.status, rest, runtime.commands]).toEqual(["skipped", [], []]);
  expectProblem(await member.post(`/deliveries/${command.id}/resend`), 409, "conflict");
});

test("a queued stop outlives a newer alert, and a resume one that paused something else", async () => {
  const { escalate, member } = await hookedTeam();
  const runtime = await runtimeIn({ state: "suspended" });
  const channel = await connect(member, runtime);
  runtime.setOutage({ status: 503 });
  await member.perform("answer", (await escalate(BUDGET)).id, RESUME);
  await member.perform("answer", (await escalate(DOUBT)).id, { verdict: "stop" });
  await escalate(DOUBT);
  expect((await channel.log()).map(({ status }) => status)).toEqual(["pending", "pending"]);
});

test("an approval is no while it expires, and an edit cannot drop what Promptise would keep", async () => {
  const { agent, member } = await createTeam();
  const request = {
    request_id: "r1",
    tool_name: "pay",
    arguments: { n: 5, to: "Zoë" },
    timeout: 30.0,
    agent_id: null,
  };
  for (const _ of "12")
    expect((await agent.post("/promptise/approvals", request)).status).toBe(202);
  const [id, ...rest] = await member.idsAt("/escalations");
  expect(rest).toEqual([]);
  expect((await member.attempt("answer", id, editTo({ n: 5 }))).status).toBe(422);
  const pending = await agent.get("/promptise/approvals/r1");
  expect([pending.status, pending.body]).toEqual([202, { request_id: "r1" }]);
  passTime(31);
  expect((await agent.get("/promptise/approvals/r1")).body.approved).toBe(false);
  expect(await agent.idsAt("/outcomes")).toEqual([]);
});
