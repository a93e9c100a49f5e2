import { expect, test } from "vitest";
import { setAvailability } from "@/lib/access/availability";
import { climbDueLadders } from "@/lib/routing/ladder";
import { saveFallback } from "@/lib/routing/manage";
import { reassignUnowned } from "@/lib/routing/reassign-unowned";
import { passTime, serveApi } from "../support/api";
import { CHOOSE_EU, QUESTION } from "../support/requests";
import { addChannel, createOffice, deliveriesOf, MAIL, person } from "./support";

serveApi();

const URGENT = { ...QUESTION, urgency: "high" };

async function afterMinutes(minutes) {
  passTime(minutes * 60);
  while ((await climbDueLadders()) === 0);
}

/** Grace first, then Linus after 10 minutes, then the channel On call after 20 more. */
async function withLadder() {
  const office = await createOffice();
  await addChannel(office, "Mail", MAIL);
  const onCall = { type: "channel", id: await addChannel(office, "On call") };
  const ladder = [
    { ...person(office.linus), afterMinutes: 10 },
    { ...onCall, afterMinutes: 20 },
  ];
  await office.rule({ owner: person(office.grace), channels: [], ladder });
  return { ...office, id: (await office.agent.raise(URGENT)).id };
}

test("it reminds at the target, climbs a step at a time, and never decides", async () => {
  const { member, id } = await withLadder();
  const told = ["raised grace"];
  for (const [minutes, news] of [
    [14],
    [2, "grace"],
    [9],
    [2, "linus"],
    [19],
    [2, "On call"],
    [10_000],
  ]) {
    await afterMinutes(minutes);
    if (news) told.push(`long_pending ${news}`);
    expect(await deliveriesOf(id)).toEqual(told);
  }
  expect(await member.read(id)).toMatchObject({
    status: "pending",
    assignee: { name: "Linus" },
    flags: expect.arrayContaining(["long_pending"]),
  });
});

test("it stops the moment the escalation closes", async () => {
  const { member, id } = await withLadder();
  await afterMinutes(16);
  await member.perform("answer", id, CHOOSE_EU);
  await afterMinutes(60);
  expect(await deliveriesOf(id)).toEqual(["raised grace", "long_pending grace"]);
});

test("it passes over someone who is away, and a channel it reached hears of the close", async () => {
  const { member, linus, id } = await withLadder();
  await setAvailability(linus.actor, { away: true });
  await afterMinutes(16);
  await afterMinutes(11);
  await member.perform("answer", id, CHOOSE_EU);
  expect((await deliveriesOf(id)).slice(2)).toEqual(["long_pending On call", "decided On call"]);
});

test("each step is taken once, however many sweep at a time", async () => {
  const { id } = await withLadder();
  passTime(16 * 60);
  await Promise.all([climbDueLadders(), climbDueLadders(), climbDueLadders()]);
  expect(await deliveriesOf(id)).toEqual(["raised grace", "long_pending grace"]);
});

test("the timer reminds by itself, for a channel and a target set after the raise", async () => {
  const office = await createOffice();
  const { id } = await office.agent.raise(QUESTION);
  await addChannel(office, "General");
  await office.member.patch("/agents/billing-bot", { targets: { normal: 0.5 } });
  await expect.poll(() => deliveriesOf(id), { timeout: 20_000 }).toEqual(["long_pending General"]);
});

test("the first channel hears once of what is already overdue, and a second does not", async () => {
  const office = await createOffice();
  const { id } = await office.agent.raise(URGENT);
  await afterMinutes(60);
  for (const name of ["First", "Second"]) {
    await addChannel(office, name);
    await afterMinutes(0);
    expect(await deliveriesOf(id)).toEqual(["long_pending First"]);
  }
});

test("the first ladder takes up what became overdue with no channel", async () => {
  const { agent, member, linus } = await createOffice();
  const { id } = await agent.raise(URGENT);
  await afterMinutes(60);
  await saveFallback(member.actor, { ladder: [{ ...person(linus), afterMinutes: 10 }] });
  await afterMinutes(0);
  await afterMinutes(11);
  expect((await member.read(id)).assignee).toMatchObject({ name: "Linus" });
});

test.each(["rule", "default"])(
  "a new %s ladder takes up what is already overdue",
  async (which) => {
    const office = await createOffice();
    await addChannel(office, "Mail", MAIL);
    const route = { owner: person(office.grace) };
    const rule = await office.rule(route);
    const { id } = await office.agent.raise(URGENT);
    await afterMinutes(60);
    const ladder = [{ ...person(office.linus), afterMinutes: 10 }];
    if (which === "rule") await office.rule({ ...route, id: rule, ladder });
    else await saveFallback(office.member.actor, { ladder });
    await afterMinutes(0);
    expect((await deliveriesOf(id)).at(-1)).toBe("long_pending linus");
  },
);

test("a claimed item goes back to its team when the claimer goes away", async () => {
  const { agent, member, linus } = await createOffice();
  const { id } = await agent.raise(QUESTION);
  await member.perform("assign", id, { to: "Payments" });
  await linus.perform("claim", id, {});
  await setAvailability(linus.actor, { away: true });
  while ((await reassignUnowned()) === 0);
  expect((await member.read(id)).assignee).toEqual({ type: "team", name: "Payments" });
});

test("a manual suspension pages no one, not even days later", async () => {
  const office = await createOffice();
  await addChannel(office, "Mail", MAIL);
  await saveFallback(office.member.actor, { owner: person(office.grace) });
  const { alert } = (await office.member.post("/agents/billing-bot/suspend", {})).body;
  await saveFallback(office.member.actor, { ladder: [{ ...office.payments, afterMinutes: 1 }] });
  await setAvailability(office.grace.actor, { away: true });
  while ((await reassignUnowned()) === 0);
  await afterMinutes(5 * 24 * 60);
  expect(await deliveriesOf(alert)).toEqual([]);
});

test("a rule's first ladder takes up what has finished the default one", async () => {
  const office = await createOffice();
  const stepTo = (who) => [{ ...person(who), afterMinutes: 10 }];
  await saveFallback(office.member.actor, { ladder: stepTo(office.grace) });
  const rule = await office.rule({});
  const { id } = await office.agent.raise(URGENT);
  for (const minutes of [60, 60]) await afterMinutes(minutes);
  await office.rule({ id: rule, ladder: stepTo(office.linus) });
  await afterMinutes(0);
  expect((await office.member.read(id)).assignee.name).toBe("Linus");
});
