import { expect, test } from "vitest";
import { issueKey } from "@/lib/access/commands";
import { createKey, listKeys, revokeKey } from "@/lib/access/keys";
import { changeRole, removeMember } from "@/lib/access/members";
import { finishBackgroundWork } from "@/lib/platform/background";
import { serveApi, untilWaiting } from "../support/api";
import { atOnce, clientFor, expectInvalid, expectProblem } from "../support/client";
import { ALERT, APPROVAL, APPROVE, CHOOSE_EU, QUESTION, REJECT } from "../support/requests";
import { historyOf } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

async function revokeKeysOf(member, agent) {
  for (const { id } of await listKeys(member.actor, { agentId: agent.actor.id }))
    await revokeKey(member.actor, id);
}

test.each([undefined, "hp_agent_unknown"])("refuses the key %s", async (key) => {
  const reply = await clientFor(key).get("/escalations");
  expectProblem(reply, 401, "unauthenticated");
  expect(reply.headers.get("www-authenticate")).toBe("Bearer");
});

test("another agent, a test key and another organization find nothing", async () => {
  const { newAgent, decided } = await createTeam();
  const { id } = await decided(APPROVAL, APPROVE);
  const elsewhere = await createTeam();
  const tester = await newAgent("billing-bot", { test: true });
  for (const stranger of [await newAgent("other-bot"), tester, elsewhere.agent]) {
    expectProblem(await stranger.get(`/escalations/${id}?wait=55`), 404, "not_found");
    expectProblem(await stranger.attempt("redeem", id, { holder: "one" }), 404, "not_found");
    expectProblem(
      await stranger.post("/escalations", { ...APPROVAL, supersedes: id }),
      404,
      "not_found",
    );
    expect(await stranger.idsAt("/escalations?agent=billing-bot")).toEqual([]);
    expect(await stranger.idsAt("/outcomes")).toEqual([]);
  }
  expectProblem(await elsewhere.member.attempt("answer", id, REJECT), 404, "not_found");
  expect(await elsewhere.member.idsAt("/escalations")).toEqual([]);
});

test("neither its agent nor a viewer can answer an escalation", async () => {
  const { agent, newMember } = await createTeam();
  const { id } = await agent.raise(APPROVAL);
  for (const caller of [agent, await newMember("viewer")]) {
    expectProblem(await caller.attempt("answer", id, APPROVE), 403, "forbidden");
  }
});

test("a test key's escalations are marked, and share no key or alert with live ones", async () => {
  const { agent, newAgent } = await createTeam();
  const tester = await newAgent("billing-bot", { test: true });
  for (const request of [{ ...APPROVAL, key: "k" }, ALERT]) {
    const trial = await tester.raise(request);
    expect(trial.test).toBe(true);
    expect(await agent.post("/escalations", request)).toMatchObject({
      status: 201,
      body: { test: false },
    });
    expectProblem(await agent.get(`/escalations/${trial.id}`), 404, "not_found");
  }
});

test("a fleet key acts as the agent that its header names, and never answers", async () => {
  const { org, agent } = await createTeam();
  const key = await issueKey({ org, fleet: true });
  const as = (name) => clientFor(key, { "Holdpoint-Agent": name });
  const [raised] = await atOnce(2, (index) => as(["New Bot", "new-bot"][index]).raise(APPROVAL));
  expect(raised.agent).toBe("new-bot");
  expect(await as("new-bot").idsAt("/escalations")).toHaveLength(2);
  const { id } = await agent.raise(APPROVAL);
  expect(await as("billing-bot").idsAt("/escalations")).toEqual([id]);
  expectProblem(await as("billing-bot").attempt("answer", id, APPROVE), 403, "forbidden");
  expectProblem(await as("new-bot").attempt("answer", id, APPROVE), 404, "not_found");
  expectInvalid(await clientFor(key).post("/escalations", APPROVAL), "Holdpoint-Agent");
  expectInvalid(await as("../bot").post("/escalations", APPROVAL), "Holdpoint-Agent");
});

test("an agent's own key cannot name another agent", async () => {
  const { agent } = await createTeam();
  expectProblem(
    await agent.post("/escalations", APPROVAL, { "Holdpoint-Agent": "other-bot" }),
    403,
    "forbidden",
  );
});

test("a key shows its last use, and stops working the moment it is revoked", async () => {
  const { agent, member } = await createTeam();
  await agent.raise(QUESTION);
  await finishBackgroundWork();
  expect(await listKeys(member.actor, { agentId: agent.actor.id })).toMatchObject([
    { hint: agent.key.slice(-4), lastUsedAt: expect.any(Date) },
  ]);
  await revokeKeysOf(member, agent);
  expectProblem(await agent.post("/escalations", QUESTION), 401, "unauthenticated");
});

test.each(["/escalations/ID?wait=55", "/escalations/ID?Wait=55", "/outcomes?wait=55"])(
  "a key revoked during %s never gets the answer",
  async (path) => {
    const { agent, member } = await createTeam();
    const { id } = await agent.raise(QUESTION);
    const woken = agent.get(path.replace("ID", id));
    await untilWaiting(path.includes("ID") ? `escalation:${id}` : `outcomes:${agent.actor.id}`);
    await revokeKeysOf(member, agent);
    await member.perform("answer", id, CHOOSE_EU);
    expectProblem(await woken, 401, "unauthenticated");
    expect(await historyOf(id)).not.toContain("delivered by billing-bot");
  },
);

test("a member's token follows their role, and ends with their membership", async () => {
  const { agent, member, newMember } = await createTeam();
  const grace = await newMember("operator", "Grace");
  const { id } = await agent.raise(APPROVAL);
  await changeRole(member.actor, { id: grace.actor.id, role: "viewer" });
  expectProblem(await grace.attempt("answer", id, APPROVE), 403, "forbidden");
  await removeMember(member.actor, grace.actor.id);
  expectProblem(await grace.get("/escalations"), 401, "unauthenticated");
});

test("nobody makes a token in another's name, and only admins manage agents' keys", async () => {
  const { member, agent, newMember } = await createTeam();
  const { actor } = await newMember("manager");
  const forbidden = { code: "forbidden" };
  await expect(
    createKey(member.actor, { kind: "member", email: actor.email }),
  ).rejects.toMatchObject(forbidden);
  await expect(createKey(actor, { kind: "fleet" })).rejects.toMatchObject(forbidden);
  expect(await listKeys(actor)).toMatchObject([{ owner: "manager" }]);
  const [{ id }] = await listKeys(member.actor, { agentId: agent.actor.id });
  await expect(revokeKey(actor, id)).rejects.toMatchObject({ code: "not_found" });
});
