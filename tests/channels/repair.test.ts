import { expect, test } from "vitest";
import { settingsOf } from "@/lib/deliveries/channels/kinds";
import { db } from "@/lib/platform/db";
import { routingOf } from "@/lib/routing/match";
import { describeUses } from "@/lib/routing/uses";
import { createOffice, current, MAIL } from "../routing/support";
import { serveApi } from "../support/api";
import { connect, teamWith } from "../support/channels";
import { expectInvalid } from "../support/client";
import { fakeMailServer } from "../support/fakes/smtp";
import { fakeReceiver } from "../support/fakes/webhook";
import { BLOCKER } from "../support/requests";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const BUSY_FOR_AN_HOUR = { status: 429, headers: { "retry-after": "3600" } };

test.each(["test", "resend"])("a %s ends the wait that a receiver asked for", async (way) => {
  const { agent, member, fake, channel } = await teamWith(fakeReceiver());
  fake.failWith(BUSY_FOR_AN_HOUR);
  await agent.raise(BLOCKER);
  const [{ id }] = await channel.log();
  expect(await member.idsAt("/deliveries?status=failed")).toEqual([id]);
  await (way === "test" ? channel.sendTest() : member.post(`/deliveries/${id}/resend`));
  expect(await channel.log()).toMatchObject([{ status: "sent" }]);
  expect(await member.idsAt("/deliveries?status=failed")).toEqual([]);
  expect(fake.takeAll().at(-1).type).toBe("escalation.raised");
});

test("an edited webhook keeps its secret, and what was queued goes to its new address", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeReceiver());
  fake.setOutage(BUSY_FOR_AN_HOUR);
  await agent.raise(BLOCKER);
  await channel.settled();
  const moved = await fakeReceiver();
  moved.trust(channel.secret);
  const { body } = await member.patch(`/channels/${channel.id}`, { url: moved.settings.url });
  expect(body).toMatchObject({ id: channel.id, name: "Webhook", status: "working" });
  await channel.settled();
  expect(moved.takeAll()).toHaveLength(1);
  expectInvalid(
    await member.patch(`/channels/${channel.id}`, { agent: "billing-bot" }),
    "agent",
    "cannot",
  );
});

test("an edit keeps a password, but never carries it to another server", async () => {
  const { member, fake, channel } = await teamWith(fakeMailServer());
  const edit = (change) => member.patch(`/channels/${channel.id}`, change);
  await edit({ from: "desk@acme.example" });
  expect((await channel.sendTest()).sent).toBe(true);
  await fake.next();
  const other = await fakeMailServer();
  const { port, password } = other.settings;
  expectInvalid(await edit({ port }), "password", "enter it again");
  await edit({ port, password });
  await channel.sendTest();
  await other.next();
});

test("a rule is named before its channel is removed, and still saves afterwards", async () => {
  const office = await createOffice();
  const { member, agent } = office;
  const fake = await fakeReceiver();
  const channel = await connect(member, fake);
  const rule = { name: "Refunds", channels: [channel.id] };
  const id = await office.rule(rule);
  const routing = routingOf((await current(member)).organization);
  expect(describeUses(routing, channel.id)).toBe("It is named in the rule “Refunds”.");
  await agent.raise(BLOCKER);
  await fake.next();
  await channel.settled();
  await member.post(`/channels/${channel.id}/remove`);
  expect((await member.get("/deliveries")).body.items).toMatchObject([
    { channel: { removed: true } },
  ]);
  await office.rule({ ...rule, id, name: "Renamed" });
  await expect(office.rule(rule)).rejects.toThrow(/no longer exists/);
});

test("assigning an escalation mails its new assignee", async () => {
  const { member, agent, linus } = await createOffice();
  const { id, url } = await agent.raise(BLOCKER);
  const fake = await fakeMailServer();
  await connect(member, fake);
  await member.perform("assign", id, { to: linus.actor.email });
  expect(await fake.next()).toMatchObject({
    to: linus.actor.email,
    text: expect.stringContaining(url),
  });
});

test("resending a later message also sends the one that it waits behind", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeReceiver());
  fake.failWith(BUSY_FOR_AN_HOUR);
  const { id } = await agent.raise(BLOCKER);
  await channel.settled();
  await member.perform("answer", id, { note: "Go on." });
  await member.post(`/deliveries/${(await channel.log())[1].id}/resend`);
  await channel.settled();
  expect(fake.takeAll()).toHaveLength(2);
});

test("a new name does not make a dead channel look alive", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeReceiver());
  fake.failWith({ status: 410 });
  await agent.raise(BLOCKER);
  await channel.settled();
  const { body } = await member.patch(`/channels/${channel.id}`, { name: "Ledger" });
  expect(body).toMatchObject({ name: "Ledger", status: "disabled" });
});

test("a new port brings its own encryption, and a new token address drops the refresh token", async () => {
  const { member } = await createOffice();
  const login = {
    user: "desk",
    clientId: "app",
    clientSecret: "hush",
    tokenUrl: "http://127.0.0.1/a",
  };
  const { id } = (await member.post("/channels", { ...MAIL, ...login, refreshToken: "old" })).body;
  await member.patch(`/channels/${id}`, { ...login, port: 465, tokenUrl: "http://127.0.0.1/b" });
  const settings = settingsOf(await db().channel.findUniqueOrThrow({ where: { id } }));
  expect(settings).toMatchObject({ port: 465, security: "tls" });
  expect(settings).not.toHaveProperty("refreshToken");
});
