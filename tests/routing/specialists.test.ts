import { expect, test } from "vitest";
import { issueKey } from "@/lib/access/commands";
import { climbDueLadders } from "@/lib/routing/ladder";
import { passTime, serveApi, untilWaiting } from "../support/api";
import { clientFor } from "../support/client";
import { ALERT, APPROVAL, CHOOSE_EU, QUESTION } from "../support/requests";
import { GITHUB_TOKEN } from "../support/secrets";
import { addChannel, createOffice, deliveriesOf, person } from "./support";

serveApi();

const OUTSIDE_ITS_FIELD = { ...QUESTION, gap: "domain" };

async function withSpecialist() {
  const office = await createOffice();
  const expert = await office.newAgent("expert");
  await addChannel(office, "General");
  await office.rule({
    specialist: { id: expert.actor.id, minutes: 5 },
    owner: person(office.grace),
  });
  return { ...office, expert };
}

test("a waiting specialist gets it masked, and its answer wakes the asker and no person", async () => {
  const { agent, member, expert } = await withSpecialist();
  const waiting = expert.get("/assignments?wait=30");
  await untilWaiting(`assignments:${expert.actor.id}`);
  const { id } = await agent.raise({
    ...OUTSIDE_ITS_FIELD,
    trigger: { content: "The input" },
    labels: { token: GITHUB_TOKEN.text },
    run: { id: "run", state: "the asker's own" },
    suggestion: { answers: [{ selected: ["US"] }] },
  });
  const { body, text } = await waiting;
  expect(body.items).toMatchObject([
    {
      id,
      trigger: { content: "The input" },
      questions: [{ options: [{ label: "EU" }, { label: "US" }] }],
    },
  ]);
  expect(body.items[0].message).toContain("billing-bot asks you");
  for (const secret of [GITHUB_TOKEN.core, "the asker's own"]) expect(text).not.toContain(secret);

  expect((await expert.perform("answer", id, CHOOSE_EU)).deliveredAt).toBeNull();
  expect(await expert.idsAt("/outcomes")).toEqual([]);
  expect((await agent.read(id)).decision).toMatchObject({
    by: { type: "agent", name: "expert" },
    overridden: null,
  });
  expect(await deliveriesOf(id)).toEqual([]);
  expect((await member.get("/metrics")).body).toMatchObject({
    humanDecisions: 0,
    volume: { resolvedBySpecialist: [{ label: "expert", count: 1 }] },
  });
});

test.each([
  [
    "handed back",
    ({ expert }, id) => expert.perform("answer", id, { verdict: "return", note: "Not mine." }),
  ],
  [
    "left unanswered",
    () => {
      passTime(301);
      return climbDueLadders();
    },
  ],
])("one that is %s goes on to people, still pending", async (_name, bounce) => {
  const office = await withSpecialist();
  const { agent, member, expert } = office;
  const { id } = await agent.raise(OUTSIDE_ITS_FIELD);
  await bounce(office, id);
  expect(await member.read(id)).toMatchObject({ status: "pending", assignee: { name: "Grace" } });
  expect(await deliveriesOf(id)).toEqual(["raised General"]);
  expect((await expert.attempt("answer", id, CHOOSE_EU)).status).toBe(404);
  expect(await expert.idsAt("/escalations")).toEqual([]);
  expect((await member.get("/metrics")).body.volume.bouncedBySpecialist).toMatchObject([
    { label: "expert", count: 1 },
  ]);
});

test("a specialist that handed it back does not hear the answer through an earlier wait", async () => {
  const { agent, member, expert } = await withSpecialist();
  const { id } = await agent.raise(OUTSIDE_ITS_FIELD);
  const waiting = expert.get(`/escalations/${id}?wait=30`);
  await untilWaiting(`escalation:${id}`);
  await expert.perform("answer", id, { verdict: "return", note: "Not mine." });
  await member.perform("answer", id, CHOOSE_EU);
  expect((await waiting).status).toBe(404);
});

test("no agent gets an approval, an alert, another gap, or its own escalation", async () => {
  const { agent, expert } = await withSpecialist();
  const requests = [
    { ...APPROVAL, gap: "domain" },
    { ...ALERT, gap: "capability" },
    { ...QUESTION, gap: "authority" },
    { ...QUESTION, gap: "information" },
    QUESTION,
  ];
  for (const request of requests) expect((await agent.raise(request)).assignee.name).toBe("Grace");
  const own = await expert.raise(OUTSIDE_ITS_FIELD);
  expect((await expert.attempt("answer", own.id, CHOOSE_EU)).status).toBe(403);
  expect(await expert.idsAt("/assignments")).toEqual([]);
});

test("a specialist only answers, and only with its own live key", async () => {
  const { org, agent, expert, newAgent } = await withSpecialist();
  const { id } = await agent.raise(OUTSIDE_ITS_FIELD);
  for (const verb of ["withdraw", "ack", "redeem", "result"])
    expect((await expert.attempt(verb, id)).status).toBe(403);
  expect((await expert.post("/escalations", { ...QUESTION, supersedes: id })).status).toBe(403);

  const fleet = clientFor(await issueKey({ org, fleet: true }), { "holdpoint-agent": "expert" });
  expect((await fleet.get("/assignments")).status).toBe(403);
  for (const client of [fleet, await newAgent("expert", { test: true })]) {
    expect((await client.attempt("answer", id, CHOOSE_EU)).status).toBe(404);
  }
  expect((await agent.attempt("answer", id, CHOOSE_EU)).status).toBe(403);
  expect((await agent.read(id)).status).toBe("pending");
});
