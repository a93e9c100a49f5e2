import { expect, test } from "vitest";
import { saveTeam } from "@/lib/access/teams";
import { db } from "@/lib/platform/db";
import { climbDueLadders } from "@/lib/routing/ladder";
import { rearrangeRoutingRule } from "@/lib/routing/manage";
import { atGate, callOf, STOP } from "../gate/support";
import { passTime, serveApi } from "../support/api";
import { connect } from "../support/channels";
import { fakeMailServer } from "../support/fakes/smtp";
import { fakeReceiver } from "../support/fakes/webhook";
import { asking, saveRule } from "../support/insights";
import { APPROVAL } from "../support/requests";
import { addChannel, createOffice, deliveriesOf, person } from "./support";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const BUSY = { status: 429, headers: { "retry-after": "600" } };
// A name that never resolves, for channels whose messages only need to be queued.
const NOWHERE = { type: "webhook", url: "http://hooks.invalid/" };

async function restrictRefunds(office, fields = {}) {
  const rule = {
    match: { kinds: ["approval"], tools: ["refund"] },
    owner: office.payments,
    restricted: true,
    ...fields,
  };
  return { ...rule, id: await office.rule(rule) };
}

async function afterDays(days) {
  passTime(days * 86_400);
  while ((await climbDueLadders()) === 0);
}

test("an alert or a denied record that quotes the call is restricted, and so is lifting its stop", async () => {
  const office = await createOffice();
  const { agent, member, grace, linus } = office;
  await restrictRefunds(office);
  const fake = await fakeReceiver();
  const channel = await connect(member, fake);
  const { gate } = atGate(agent);
  await member.patch("/agents/billing-bot", { capabilities: { refund: "deny" } });
  await gate(callOf("refund", { order: 1 }));
  await member.patch("/agents/billing-bot", {
    capabilities: { refund: "allow" },
    limits: { costPerDay: 5 },
  });
  const { escalation: alert } = await gate(callOf("refund", { order: 2 }, { cost: 9 }));
  expect(await grace.idsAt("/escalations")).toHaveLength(2);
  expect(await linus.idsAt("/escalations")).toEqual([]);
  await channel.settled();
  expect(fake.takeAll()).toMatchObject([{ data: { reason: "The reason is restricted." } }]);

  await grace.perform("answer", alert.id, STOP);
  expect((await linus.post("/agents/billing-bot/resume")).status).toBe(404);
  expect((await grace.post("/agents/billing-bot/resume")).body.state).toBe("running");
  await channel.settled();
  expect(fake.takeAll()).toMatchObject([{ type: "agent.resumed" }]);
});

test("a restricted occurrence leaves no figures on an open alert", async () => {
  const office = await createOffice();
  await restrictRefunds(office, { match: { labels: ["desk=payroll"] } });
  const alert = (details) => ({
    kind: "alert",
    title: "Slow",
    alert: { type: "slow", subject: "db", details },
  });
  const { id } = await office.agent.raise(alert({}));
  await office.agent.post("/escalations", {
    ...alert({ who: "Jane" }),
    labels: { desk: "payroll" },
  });
  expect((await office.linus.read(id)).occurrences).toBe(2);
  const entries = await db().historyEntry.findMany({ where: { escalationId: id } });
  expect(entries.map(({ detail }) => detail).join()).not.toContain("Jane");
});

test.each(["pointed elsewhere", "removed"])(
  "what waits keeps its course when its rule is %s",
  async (fate) => {
    const office = await createOffice();
    const { actor } = office.member;
    const [own, other] = [
      await addChannel(office, "Own", NOWHERE),
      await addChannel(office, "Other", NOWHERE),
    ];
    const pager = {
      type: "channel",
      id: await addChannel(office, "Pager", NOWHERE),
      afterMinutes: 1,
    };
    const rule = await restrictRefunds(office, { channels: [own], ladder: [pager] });
    const { id } = await office.agent.raise(APPROVAL);
    const owner = { type: "team", id: await saveTeam(actor, { name: "Sales", members: [] }) };
    if (fate === "removed") await rearrangeRoutingRule(actor, { id: rule.id, to: "removed" });
    else await office.rule({ ...rule, owner, channels: [other], ladder: [] });
    await afterDays(1);
    await afterDays(1);
    expect(await deliveriesOf(id)).toEqual([
      "raised Own",
      "long_pending Own",
      "long_pending Pager",
    ]);
  },
);

test("queued mail does not go to someone since taken off the team", async () => {
  const office = await createOffice();
  await restrictRefunds(office);
  const fake = await fakeMailServer();
  const channel = await connect(office.member, fake);
  fake.failWith(451);
  await office.agent.raise(APPROVAL);
  await channel.settled();
  await saveTeam(office.member.actor, { id: office.payments.id, members: [] });
  await channel.after(600);
  expect((await channel.log())[0]).toMatchObject({
    status: "skipped",
    recipient: office.grace.actor.email,
  });
  expect(fake.takeAll().map(({ to }) => to)).not.toContain(office.grace.actor.email);
});

test("a queued notice does not go to a channel that its rule no longer names", async () => {
  const office = await createOffice();
  const fake = await fakeReceiver();
  const channel = await connect(office.member, fake);
  const rule = await restrictRefunds(office, { channels: [channel.id] });
  await restrictRefunds(office, { match: { tools: ["other"] }, channels: [channel.id] });
  fake.failWith(BUSY);
  await office.agent.raise(APPROVAL);
  await channel.settled();
  await office.rule({ ...rule, channels: [] });
  await channel.after(700);
  expect(await channel.log()).toMatchObject([{ status: "skipped" }]);
});

test("a ladder step to someone who may not see it is refused", async () => {
  const office = await createOffice();
  const withStep = (who) =>
    restrictRefunds(office, { ladder: [{ ...person(who), afterMinutes: 5 }] });
  await expect(withStep(office.linus)).rejects.toThrow(/Linus may not see/);
  await withStep(office.member);
});

test.each([{ capabilities: { refund: "deny" } }, { limits: { costPerDay: 5 } }])(
  "asking again without its label, under %j, opens nothing up",
  async (settings) => {
    const office = await createOffice();
    const { agent, member, grace, linus } = office;
    await restrictRefunds(office, { match: { labels: ["desk=payroll"] } });
    const { id } = await agent.raise({ ...APPROVAL, labels: { desk: "payroll" } });
    await member.patch("/agents/billing-bot", settings);
    await atGate(agent).gate(callOf("refund", {}, { supersedes: id, cost: 9 }));
    expect(await grace.idsAt("/escalations")).toHaveLength(2);
    expect(await linus.idsAt("/escalations")).toEqual([]);
  },
);

test("what a restricted standing answer decides is restricted", async () => {
  const { agent, member, linus, payments } = await createOffice();
  const answer = { answers: [{ text: "The payroll account" }] };
  await saveRule(member, { match: { question: "From where?" }, answer, restrictedTo: payments.id });
  expect(await agent.raise(asking("From where?"))).toMatchObject({ status: "decided" });
  expect(await linus.idsAt("/escalations")).toEqual([]);
});
