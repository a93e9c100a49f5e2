import { expect, test } from "vitest";
import { countEscalations } from "@/lib/answering/counts";
import { reviewEscalation } from "@/lib/answering/review";
import { endDueClaimsAndSnoozes } from "@/lib/teamwork/lapse";
import { markClosed, markOpened } from "@/lib/teamwork/presence";
import { inSeconds, passTime, serveApi } from "../support/api";
import { expectInvalid, expectProblem, tally } from "../support/client";
import { BLOCKER } from "../support/requests";
import { everythingStored } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

async function pair() {
  const team = await createTeam();
  return {
    ...team,
    grace: await team.newMember("operator", "Grace"),
    item: await team.agent.raise(BLOCKER),
  };
}

test("of two claims one wins, and it lapses back to whoever had the item", async () => {
  const { member, grace, newMember, item } = await pair();
  const { email } = (await newMember("operator", "Lin")).actor;
  await member.perform("assign", item.id, { to: email.toUpperCase() });
  const replies = await Promise.all([member, grace].map((one) => one.attempt("claim", item.id)));
  expect(tally(replies)).toEqual({ 200: 1, 409: 1 });
  const winner = replies[0].status === 200 ? member : grace;
  expect(await winner.idsAt("/escalations?assigned=me")).toEqual([item.id]);

  passTime(29 * 60);
  await winner.perform("claim", item.id);
  passTime(29 * 60);
  await endDueClaimsAndSnoozes();
  expect((await member.read(item.id)).assignee.name).toBe(winner.actor.name);
  passTime(2 * 60);
  await endDueClaimsAndSnoozes();
  const { createdAt } = item;
  expect(await member.read(item.id)).toMatchObject({
    assignee: { name: "Lin" },
    claimedUntil: null,
    createdAt,
  });
});

test("only someone who can answer is assigned, and that ends a claim", async () => {
  const { member, grace, newMember, item } = await pair();
  const viewer = await newMember("viewer");
  const outsider = (await createTeam()).member;
  for (const to of [viewer.actor.email, outsider.actor.id, "no such team"]) {
    expectInvalid(await member.attempt("assign", item.id, { to }), "to");
  }
  await grace.perform("claim", item.id);
  expect(await member.perform("assign", item.id, { to: null })).toMatchObject({
    assignee: null,
    claimedUntil: null,
  });
});

test("a snooze moves an item between views and badges alike, and it ages meanwhile", async () => {
  const { member, grace, item } = await pair();
  async function places() {
    const { inbox, snoozed, agents, assigned } = await countEscalations(grace.actor);
    const listed = [
      await grace.idsAt("/escalations?view=inbox"),
      await grace.idsAt("/escalations?view=snoozed"),
    ];
    expect([inbox, snoozed]).toEqual(listed.map(({ length }) => length));
    expect([agents[0].pending, assigned.nobody]).toEqual([inbox, inbox]);
    return { inbox, snoozed };
  }
  await member.perform("snooze", item.id, { until: inSeconds(6 * 3600) });
  passTime(5 * 3600);
  await endDueClaimsAndSnoozes();
  expect(await places()).toEqual({ inbox: 0, snoozed: 1 });
  expect((await member.get("/metrics")).body).toMatchObject({ pending: 1, longPending: 1 });
  passTime(3600);
  await endDueClaimsAndSnoozes();
  expect(await places()).toEqual({ inbox: 1, snoozed: 0 });
});

test("a snooze cannot outlast a week, or the item", async () => {
  const { member, agent, item } = await pair();
  expectInvalid(
    await member.attempt("snooze", item.id, { until: inSeconds(8 * 86_400) }),
    "until",
    "7 d",
  );
  const { id } = await agent.raise({ ...BLOCKER, expiresAt: inSeconds(60) });
  expectInvalid(await member.attempt("snooze", id, { until: inSeconds(120) }), "until", "expire");
  await agent.perform("withdraw", id);
  expectProblem(await member.attempt("snooze", id, { until: null }), 409, "already_closed");
});

test("a private note reaches colleagues, never the agent, and keeps no secret", async () => {
  const { member, grace, agent, item } = await pair();
  await grace.perform("note", item.id, { note: "Looks like fraud. password=hunter2hunter2" });
  const { timeline } = await reviewEscalation(member.actor, item.id);
  expect(timeline.at(-1).detail.text).toContain("Looks like fraud.");
  await member.perform("answer", item.id, { note: "No." });
  expect((await agent.get("/outcomes")).text).not.toContain("fraud");
  expect(await agent.idsAt("/escalations?q=fraud")).toEqual([]);
  expect(await everythingStored()).not.toContain("hunter2hunter2");
});

test("colleagues see who has an item open, until they leave or fall silent", async () => {
  const { member, grace, item } = await pair();
  const viewers = async (one) =>
    (await reviewEscalation(one.actor, item.id)).viewers.map(({ name }) => name);
  await markOpened(grace.actor, item.id);
  expect([await viewers(member), await viewers(grace)]).toEqual([["Grace"], []]);
  await markClosed(grace.actor, item.id);
  expect(await viewers(member)).toEqual([]);
  await markOpened(grace.actor, item.id);
  passTime(60);
  expect(await viewers(member)).toEqual([]);
});
