import { expect, test } from "vitest";
import { channelHealth } from "@/lib/deliveries/manage";
import { serveApi } from "../support/api";
import { connect, teamWith } from "../support/channels";
import { expectProblem } from "../support/client";
import { PATIENTLY } from "../support/fakes/inbox";
import { NO_REPLY } from "../support/fakes/service";
import { fakeReceiver } from "../support/fakes/webhook";
import { APPROVAL, APPROVE, BLOCKER } from "../support/requests";
import { historyOf } from "../support/stored";
import { createTeam } from "../support/team";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const HOUR = 3600;
const BUSY_FOR_AN_HOUR = { status: 429, headers: { "retry-after": String(HOUR) } };

test("a failed send shows in the log, the timeline and the banner, and is retried", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeReceiver());
  fake.failWith({ ...BUSY_FOR_AN_HOUR, body: "Later" });
  const { id } = await agent.raise(BLOCKER);
  const error = "HTTP 429 Later";
  expect(await channel.log()).toMatchObject([{ status: "pending", attempts: 1, error }]);
  expect(await channel.state()).toMatchObject({ status: "failing", error });
  expect(await channelHealth(member.actor)).toEqual({ any: true, failing: ["Webhook"] });

  await channel.after(HOUR);
  expect((await fake.next()).id).toBe(fake.refused[0].id);
  expect(await channel.log()).toMatchObject([{ status: "sent", attempts: 2, error: null }]);
  expect(await channelHealth(member.actor)).toEqual({ any: true, failing: [] });
  const events = (await historyOf(id)).map((entry) => entry.split(" ")[0]);
  expect(events).toEqual(["raised", "notice_failed", "notice_sent"]);
});

test("Retry-After holds back everything for that destination until it has passed", async () => {
  const { agent, fake, channel } = await teamWith(fakeReceiver());
  fake.failWith(BUSY_FOR_AN_HOUR);
  await agent.raise(BLOCKER);
  await channel.settled();
  await agent.raise(APPROVAL);
  await channel.after(HOUR - 300);
  expect(fake.takeAll()).toEqual([]);
  await channel.after(300);
  expect(fake.takeAll()).toHaveLength(2);
});

test("a closing waits behind its own raise, and holds up no other escalation", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeReceiver());
  fake.failWith({ status: 500 }, { status: 500 }, { status: 500 });
  const { id } = await agent.raise(APPROVAL);
  await channel.after(6);
  await channel.after(34);
  await member.perform("answer", id, APPROVE);
  const other = await agent.raise(BLOCKER);
  expect((await fake.next()).data.id).toBe(other.id);
  await channel.after(140);
  expect(fake.takeAll()).toMatchObject([
    { type: "escalation.raised", data: { id, status: "pending", decision: null } },
    { type: "escalation.decided", data: { id, status: "decided" } },
  ]);
});

test("after eleven attempts it has failed, and an admin can send it again", async () => {
  const { agent, member, newMember, fake, channel } = await teamWith(fakeReceiver());
  fake.setOutage({ status: 503 });
  await agent.perform("withdraw", (await agent.raise(BLOCKER)).id);
  for (let round = 0; round < 22; round++) await channel.after(9 * HOUR);
  const log = await channel.log();
  expect(log).toMatchObject(Array(2).fill({ status: "failed", attempts: 11, nextAttemptAt: null }));
  expect(await member.idsAt("/deliveries?status=failed")).toHaveLength(2);

  fake.setOutage();
  const path = `/deliveries/${log[1].id}/resend`;
  expectProblem(await (await newMember("manager")).post(path), 403, "forbidden");
  expectProblem(await (await createTeam()).member.post(path), 404, "not_found");
  await member.post(path);
  expect(await fake.next()).toMatchObject({ id: log[1].id, type: "escalation.withdrawn" });
});

test("410 disables a channel until a test arrives", async () => {
  const { agent, fake, channel } = await teamWith(fakeReceiver());
  fake.failWith({ status: 410 });
  await agent.raise(BLOCKER);
  await channel.settled();
  await agent.raise(APPROVAL);
  expect(await channel.log()).toMatchObject([{ status: "failed" }, { status: "failed" }]);
  expect(await channel.state()).toMatchObject({ status: "disabled", error: "HTTP 410" });
  await channel.sendTest();
  await agent.raise(BLOCKER);
  expect(await fake.take(2)).toMatchObject([
    { type: "channel.test" },
    { type: "escalation.raised" },
  ]);
});

test("a redirect is a failure, and is not followed", async () => {
  const { fake, channel } = await teamWith(fakeReceiver());
  const elsewhere = await fakeReceiver();
  fake.failWith({ status: 307, headers: { location: elsewhere.settings.url } });
  expect(await channel.sendTest()).toEqual({ sent: false, error: "HTTP 307" });
});

test("an error page that quotes the address does not give away its path", async () => {
  const { fake, channel } = await teamWith(fakeReceiver());
  fake.failWith({ status: 404, body: `Cannot POST ${new URL(fake.settings.url).pathname}` });
  expect((await channel.sendTest()).error).toBe("HTTP 404 Cannot POST /…");
});

test("destinations that never reply hold up no other", async () => {
  const { agent, member, fake } = await teamWith(fakeReceiver());
  const silent = [await fakeReceiver(), await fakeReceiver(), await fakeReceiver()];
  for (const receiver of silent) {
    receiver.setOutage(NO_REPLY);
    await connect(member, receiver);
  }
  await agent.raise(BLOCKER);
  await expect.poll(() => silent.every(({ refused }) => refused.length), PATIENTLY).toBe(true);
  await agent.raise(APPROVAL);
  await fake.take(2);
  const { items } = (await member.get("/deliveries")).body;
  expect(items.filter(({ error }) => error)).toEqual([]);
  for (const { server } of silent) server.close().closeAllConnections();
});

test("removing a channel skips what waits for it, and admins hear that none is left", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeReceiver());
  fake.failWith(BUSY_FOR_AN_HOUR);
  await agent.raise(BLOCKER);
  await channel.settled();
  await member.post(`/channels/${channel.id}/remove`);
  await channel.after(HOUR);
  expect(await channel.log()).toMatchObject([{ status: "skipped", attempts: 1 }]);
  expect(await channelHealth(member.actor)).toEqual({ any: false, failing: [] });
});
