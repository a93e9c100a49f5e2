import fc from "fast-check";
import { expect, test } from "vitest";
import { setAvailability } from "@/lib/access/availability";
import { removeMember } from "@/lib/access/members";
import { removeTeam } from "@/lib/access/teams";
import { countEscalations } from "@/lib/answering/counts";
import { rearrangeRoutingRule, saveFallback } from "@/lib/routing/manage";
import { matchesRoute } from "@/lib/routing/match";
import { replayRoutingRule } from "@/lib/routing/replay";
import { serveApi } from "../support/api";
import { ALERT, APPROVAL, QUESTION } from "../support/requests";
import { addChannel, createOffice, current, deliveriesOf, MAIL, person } from "./support";

serveApi();

test("the first rule that matches assigns it, and members are told which", async () => {
  const { agent, member, grace, payments, rule } = await createOffice();
  await rule({
    name: "Money",
    match: { labels: ["Team = Payments"] },
    owner: payments,
    runbook: "https://wiki.example.com/money",
  });
  const urgent = await rule({
    name: "Urgent",
    match: { urgencies: ["high"] },
    owner: person(grace),
  });
  const both = { ...QUESTION, urgency: "high", labels: { team: "payments" } };

  const raised = await agent.raise(both);
  expect(raised).toMatchObject({ assignee: { type: "team", name: "Payments" }, routedBy: null });
  expect(await member.read(raised.id)).toMatchObject({
    routedBy: "Money",
    runbook: "https://wiki.example.com/money",
  });
  await rearrangeRoutingRule(member.actor, { id: urgent, to: "earlier" });
  expect((await agent.raise(both)).assignee).toEqual({ type: "user", name: "Grace" });
  expect((await agent.raise({ ...QUESTION, assignee: "Grace" })).assignee).toBeNull();
});

test("a rule matches exactly when each of its lines does", () => {
  const values = {
    agents: ["a", "b"],
    kinds: ["question", "approval"],
    gaps: ["domain", "authority"],
    urgencies: ["high", "low"],
    tools: ["pay", "mail"],
    labels: ["x=1", "y=2"],
  };
  const each = (pick) =>
    fc.record(Object.fromEntries(Object.entries(values).map(([name, list]) => [name, pick(list)])));
  const property = fc.property(
    each(fc.subarray),
    each((list) => fc.constantFrom(...list)),
    fc.subarray(values.labels),
    (match, one, labels) => {
      const escalation = {
        agentName: one.agents,
        kind: one.kinds,
        gap: one.gaps,
        urgency: one.urgencies,
        tool: one.tools,
        labels,
      };
      const { labels: wanted, ...lines } = match;
      const fits = Object.entries(lines).every(
        ([name, list]) => list.length === 0 || list.includes(one[name]),
      );
      expect(matchesRoute(match, escalation)).toBe(
        fits && wanted.every((label) => labels.includes(label)),
      );
    },
  );
  fc.assert(property, { seed: 5, numRuns: 500 });
});

test("what matches no rule, or an owner who is away, goes to the default owner", async () => {
  const { agent, member, grace, linus, payments, rule } = await createOffice();
  await saveFallback(member.actor, { owner: person(linus) });
  await rule({ match: { kinds: ["approval"] }, owner: payments });
  expect((await agent.raise(QUESTION)).assignee.name).toBe("Linus");
  await setAvailability(grace.actor, { away: true });
  expect((await agent.raise(APPROVAL)).assignee.name).toBe("Linus");
});

test.each([
  ["goes away", "grace", ({ grace }) => setAvailability(grace.actor, { away: true })],
  ["is removed", "grace", ({ member, grace }) => removeMember(member.actor, grace.actor.id)],
  [
    "is a team that is removed",
    "payments",
    ({ member, payments }) => removeTeam(member.actor, payments.id),
  ],
])("what already waits moves on when its assignee %s", async (_name, owner, leave) => {
  const office = await createOffice();
  const { agent, member, linus, rule } = office;
  await addChannel(office, "Mail", MAIL);
  await saveFallback(member.actor, { owner: person(linus) });
  await rule({ owner: owner === "grace" ? person(office.grace) : office.payments });
  const { id } = await agent.raise(QUESTION);
  await leave(office);
  await expect
    .poll(async () => (await member.read(id)).assignee?.name, { timeout: 20_000 })
    .toBe("Linus");
  expect(await deliveriesOf(id)).toEqual(["raised grace", "raised linus"]);
});

test("the views and their counts agree", async () => {
  const { agent, member, grace, linus, payments, rule } = await createOffice();
  const owners = { me: person(grace), my_teams: payments, other: person(linus) };
  for (const [name, owner] of Object.entries(owners))
    await rule({ match: { labels: [`for=${name}`] }, owner });
  const ids = {};
  for (const name of ["me", "my_teams", "other", "nobody"])
    ids[name] = (await agent.raise({ ...QUESTION, labels: { for: name } })).id;

  for (const view of ["me", "my_teams", "nobody"]) {
    expect(await grace.idsAt(`/escalations?view=inbox&assigned=${view}`)).toEqual([ids[view]]);
  }
  expect(await countEscalations(await current(grace))).toMatchObject({
    inbox: 4,
    assigned: { me: 1, my_teams: 1, nobody: 1 },
  });
  const { backlog } = (await member.get("/metrics?section=backlog")).body;
  expect(backlog.byTeam).toMatchObject([{ label: "Payments", count: 1 }]);
  expect(backlog.byAssignee.map(({ label }) => label).sort()).toEqual([
    "Grace",
    "Linus",
    "Unassigned",
  ]);
});

test("a rule's channels take the place of the usual ones", async () => {
  const office = await createOffice();
  await addChannel(office, "General");
  await office.rule({
    match: { kinds: ["approval"] },
    channels: [await addChannel(office, "Money")],
  });
  expect(await deliveriesOf((await office.agent.raise(APPROVAL)).id)).toEqual(["raised Money"]);
  expect(await deliveriesOf((await office.agent.raise(QUESTION)).id)).toEqual([
    "raised General",
    "raised Money",
  ]);
});

test("a draft is replayed from its place in the order, and nothing is saved", async () => {
  const { agent, member, rule } = await createOffice();
  await rule({ match: { urgencies: ["high"] } });
  for (const request of [APPROVAL, { ...APPROVAL, urgency: "high" }, QUESTION])
    await agent.raise(request);
  const replay = await replayRoutingRule(await current(member), {
    name: "Calls",
    match: { kinds: ["approval"] },
  });
  expect(replay).toMatchObject({ examined: 3, routed: 1, takenEarlier: 1 });
  expect((await member.read((await agent.raise(APPROVAL)).id)).routedBy).toBeNull();
});

test("a rule cannot name what belongs to another organization", async () => {
  const [ours, theirs] = [await createOffice(), await createOffice()];
  const foreign = [
    { owner: theirs.payments },
    { owner: person(theirs.grace) },
    { channels: [await addChannel(theirs, "Theirs")] },
    { specialist: { id: theirs.agent.actor.id, minutes: 1 } },
  ];
  for (const fields of foreign)
    await expect(ours.rule(fields)).rejects.toMatchObject({ code: "not_found" });
});

test("when a rule's only channel is removed, the usual ones hear", async () => {
  const office = await createOffice();
  const old = await addChannel(office, "Old");
  await addChannel(office, "New");
  await office.rule({ channels: [old] });
  await office.member.post(`/channels/${old}/remove`);
  expect(await deliveriesOf((await office.agent.raise(QUESTION)).id)).toEqual(["raised New"]);
});

test("an alert that recurs as urgent pages, once", async () => {
  const office = await createOffice();
  await office.rule({
    match: { urgencies: ["high"] },
    channels: [await addChannel(office, "Pager")],
  });
  await office.rule({ channels: [] });
  const { id } = await office.agent.raise({ ...ALERT, urgency: "low" });
  for (let count = 0; count < 2; count++) await office.agent.raise({ ...ALERT, urgency: "high" });
  expect(await deliveriesOf(id)).toEqual(["raised Pager"]);
});
