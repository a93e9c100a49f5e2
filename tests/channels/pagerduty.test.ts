import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { teamWith } from "../support/channels";
import { atOnce } from "../support/client";
import { fakePagerDuty } from "../support/fakes/pagerduty";
import { ALERT, BLOCKER, QUESTION } from "../support/requests";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const URGENT = { ...BLOCKER, urgency: "high" };

test("a test opens an incident and resolves it", async () => {
  const { fake, channel } = await teamWith(fakePagerDuty());
  expect((await channel.sendTest()).sent).toBe(true);
  expect(fake.takeAll()).toHaveLength(2);
  expect(fake.open.size).toBe(0);
});

test("only high urgency and alerts page, and an answer or a withdrawal resolves", async () => {
  const { agent, member, fake, channel } = await teamWith(fakePagerDuty());
  await agent.raise(QUESTION);
  const urgent = await agent.raise(URGENT);
  const alert = await agent.raise(ALERT);
  await agent.raise(ALERT);
  expect(await fake.take(2)).toMatchObject([
    { payload: { severity: "critical" }, links: [{ href: urgent.url }] },
    { payload: { class: "alert" }, links: [{ href: alert.url }] },
  ]);
  await agent.perform("withdraw", urgent.id);
  await member.perform("answer", alert.id, { verdict: "stop" });
  await fake.take(2);
  expect(fake.open.size).toBe(0);
  expect(await channel.log()).toHaveLength(4);
});

test("a trigger is never sent after its resolve, by a retry or by a resend", async () => {
  const { agent, member, fake, channel } = await teamWith(fakePagerDuty(), { everything: true });
  fake.failWith({ status: 500 });
  const { id } = await agent.raise(BLOCKER);
  await channel.after(10);
  await agent.perform("withdraw", id);
  expect(await fake.next()).toMatchObject({ event_action: "resolve" });
  await channel.after(60);
  const [trigger, resolve] = await channel.log();
  await member.post(`/deliveries/${trigger.id}/resend`);
  expect((await member.post(`/deliveries/${resolve.id}/resend`)).status).toBe(409);
  expect(await channel.log()).toMatchObject([
    { status: "skipped", attempts: 1 },
    { status: "sent" },
  ]);
});

test("an event that PagerDuty calls invalid is not retried", async () => {
  const { agent, fake, channel } = await teamWith(fakePagerDuty());
  fake.failWith({ status: 400, body: "Invalid routing key" });
  await agent.raise(URGENT);
  await channel.after(60);
  expect(await channel.log()).toMatchObject([{ status: "failed", attempts: 1 }]);
});

test("a storm opens three incidents, a different emergency its own, and the rest wait", async () => {
  const { agent, fake, channel } = await teamWith(fakePagerDuty());
  await atOnce(100, (order) => agent.raise({ title: `Order ${order} is stuck`, urgency: "high" }));
  await agent.raise(URGENT);
  const triggers = await fake.take(4);
  expect(triggers[3].payload.summary).toBe(`billing-bot: ${BLOCKER.title}`);
  await channel.after(61);
  expect(fake.open.size).toBe(4);

  await agent.perform("withdraw", triggers[0].links[0].href.split("/").at(-1));
  await channel.after(61);
  expect(await fake.take(2)).toMatchObject([
    { event_action: "resolve" },
    { event_action: "trigger" },
  ]);
});
