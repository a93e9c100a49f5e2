import { expect, test } from "vitest";
import { inSeconds, passTime, serveApi } from "../support/api";
import { atOnce, expectProblem, tally } from "../support/client";
import { ALERT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test("repeats of a pending alert fold into it, and can only raise its urgency", async () => {
  const { agent } = await createTeam();
  const { id } = await agent.raise(ALERT);
  const { status, body } = await agent.post("/escalations", { ...ALERT, urgency: "high" });
  expect(status).toBe(200);
  expect(body).toMatchObject({ id, occurrences: 2, urgency: "high" });
  expect(await agent.raise({ ...ALERT, urgency: "low" })).toMatchObject({
    occurrences: 3,
    urgency: "high",
  });
});

test("another agent, type or subject is another alert", async () => {
  const { agent, member, newAgent } = await createTeam();
  await agent.raise(ALERT);
  await agent.raise({ alert: { ...ALERT.alert, type: "health" } });
  await agent.raise({ alert: { ...ALERT.alert, subject: "runs" } });
  await (await newAgent("other-bot")).raise(ALERT);
  expect(await member.idsAt("/escalations")).toHaveLength(4);
});

test("concurrent repeats are each counted once", async () => {
  const { agent } = await createTeam();
  const replies = await atOnce(40, () => agent.post("/escalations", ALERT));
  expect(tally(replies)).toEqual({ 200: 39, 201: 1 });
  expect((await agent.read(replies[0].body.id)).occurrences).toBe(40);
});

test("a keyed repeat counts once however often it is retried, even after the decision", async () => {
  const { agent, member } = await createTeam();
  const [{ id }] = await atOnce(30, (index) => agent.raise({ ...ALERT, key: `trip-${index % 3}` }));
  await member.perform("answer", id, { verdict: "resume" });
  for (const key of ["trip-0", "trip-1", "trip-2"]) {
    expect(await agent.raise({ ...ALERT, key })).toMatchObject({
      id,
      occurrences: 3,
      status: "decided",
    });
  }
});

test("an alert that was decided, or is past its deadline, takes no more repeats", async () => {
  const { agent, decided } = await createTeam();
  await decided(ALERT, { verdict: "stop" });
  const second = await agent.post("/escalations", { ...ALERT, expiresAt: inSeconds(600) });
  expect(second.status).toBe(201);
  passTime(601);
  expect(await agent.raise(ALERT)).toMatchObject({ status: "pending", occurrences: 1 });
  expect(await agent.read(second.body.id)).toMatchObject({ status: "expired", occurrences: 1 });
});

test("only a manager may resume with a new limit", async () => {
  const { agent, newMember } = await createTeam();
  const { id } = await agent.raise(ALERT);
  const resume = { verdict: "resume", limit: 50 };
  expectProblem(
    await (await newMember("operator")).attempt("answer", id, resume),
    403,
    "forbidden",
  );
  const { decision, message } = await (await newMember("manager")).perform("answer", id, resume);
  expect(decision).toMatchObject(resume);
  expect(message).toContain("The new limit is 50.");
});
