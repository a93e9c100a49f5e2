import { expect, test } from "vitest";
import { finishBackgroundWork } from "@/lib/platform/background";
import { serveApi, untilWaiting } from "../support/api";
import { expectProblem } from "../support/client";
import { APPROVAL, APPROVE, BLOCKER, CHOOSE_EU, QUESTION, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test("outcomes come whole and oldest first, again and again until acknowledged", async () => {
  const { agent, decided } = await createTeam();
  const trigger = { content: "An email" };
  const first = await decided({ ...QUESTION, trigger }, CHOOSE_EU);
  const second = await decided(APPROVAL, REJECT);
  await agent.raise(BLOCKER);
  expect((await agent.get("/outcomes")).body.items).toMatchObject([
    { id: first.id, trigger },
    { id: second.id },
  ]);
  expect(await agent.idsAt("/outcomes")).toEqual([first.id, second.id]);

  const { acknowledgedAt } = await agent.perform("ack", first.id);
  expect(acknowledgedAt).toEqual(expect.any(String));
  expect(await agent.perform("ack", first.id)).toMatchObject({ acknowledgedAt });
  expect(await agent.idsAt("/outcomes")).toEqual([second.id]);
});

test("outcomes can be paged, and narrowed to a run", async () => {
  const { agent, decided } = await createTeam();
  const first = await decided({ ...APPROVAL, run: { id: "one" } }, APPROVE);
  const second = await decided({ ...APPROVAL, run: { id: "two" } }, APPROVE);
  expect(await agent.idsAt("/outcomes?run=two")).toEqual([second.id]);
  const { items, next } = (await agent.get("/outcomes?limit=1")).body;
  expect(items).toMatchObject([{ id: first.id }]);
  expect(await agent.idsAt(`/outcomes?cursor=${next}`)).toEqual([second.id]);
});

test("a wait for a run's outcomes sleeps through those of other runs", async () => {
  const { agent, decided } = await createTeam();
  const woken = agent.idsAt("/outcomes?wait=55&run=mine");
  await untilWaiting(`outcomes:${agent.actor.id}`);
  await decided({ ...APPROVAL, run: { id: "theirs" } }, APPROVE);
  const { id } = await decided({ ...APPROVAL, run: { id: "mine" } }, APPROVE);
  expect(await woken).toEqual([id]);
});

test("what is pending cannot be acknowledged", async () => {
  const { agent } = await createTeam();
  expectProblem(await agent.attempt("ack", (await agent.raise(QUESTION)).id), 409, "still_pending");
});

test("an answer is not picked up until its agent first reads it", async () => {
  const { agent, member, decided } = await createTeam();
  const { id } = await decided(QUESTION, CHOOSE_EU);
  expect(await member.idsAt("/escalations?view=not_picked_up")).toEqual([id]);
  const { deliveredAt } = await agent.read(id);
  await finishBackgroundWork();
  expect(await member.read(id)).toMatchObject({ deliveredAt, acknowledgedAt: null });
  expect(await member.idsAt("/escalations?view=not_picked_up")).toEqual([]);
});

test("a withdrawal is no rejection and no outcome, and may be repeated", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise(APPROVAL);
  const withdrawn = await agent.perform("withdraw", id, { reason: "Paid already" });
  expect(withdrawn).toMatchObject({
    status: "withdrawn",
    decision: null,
    withdrawalReason: "Paid already",
  });
  expect(await agent.perform("withdraw", id)).toEqual(withdrawn);
  expect(await member.idsAt("/escalations?view=inbox")).toEqual([]);
  expect(await agent.idsAt("/outcomes")).toEqual([]);
  expectProblem(await member.attempt("answer", id, APPROVE), 409, "already_closed");
});

test("a withdrawal that comes too late learns the decision", async () => {
  const { agent, decided } = await createTeam();
  const reply = await agent.attempt("withdraw", (await decided(APPROVAL, REJECT)).id);
  expectProblem(reply, 409, "already_closed");
  expect(reply.body.escalation.decision).toMatchObject(REJECT);
});
