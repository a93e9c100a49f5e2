import { expect, test } from "vitest";
import { expireDueEscalations } from "@/lib/escalations/expire";
import { inSeconds, passTime, serveApi } from "../support/api";
import { connect, teamWith } from "../support/channels";
import { fakeReceiver } from "../support/fakes/webhook";
import { saveRule } from "../support/insights";
import { APPROVAL, APPROVE, BLOCKER, QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

test("a webhook gets a signed test, then each raise and how it closed", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeReceiver());
  expect(await channel.sendTest()).toEqual({ sent: true, error: null });
  expect(await fake.next()).toMatchObject({ type: "channel.test" });

  const { id, url } = await agent.raise({ ...APPROVAL, key: "order-812" });
  expect(await fake.next()).toMatchObject({
    type: "escalation.raised",
    data: { id, url, key: "order-812", agent: "billing-bot", status: "pending", decision: null },
  });
  await member.perform("answer", id, APPROVE);
  expect(await fake.next()).toMatchObject({
    type: "escalation.decided",
    data: { id, status: "decided", decision: { verdict: "approve", by: { name: "Ada" } } },
  });

  await agent.perform("withdraw", (await agent.raise(QUESTION)).id);
  expect((await fake.take(2))[1].type).toBe("escalation.withdrawn");
  await agent.raise({ ...BLOCKER, expiresAt: inSeconds(60) });
  await channel.settled();
  passTime(61);
  await expireDueEscalations();
  expect((await fake.take(2))[1].type).toBe("escalation.expired");
});

test("an agent's webhook gets only its own outcomes, as id, key and status", async () => {
  const { decided, member, newAgent, fake, channel } = await teamWith(fakeReceiver(), {
    agent: "billing-bot",
  });
  const other = await (await newAgent("other-bot")).raise(APPROVAL);
  await member.perform("answer", other.id, APPROVE);
  const { id } = await decided({ ...APPROVAL, key: "order-812" }, APPROVE);
  expect((await fake.next()).data).toEqual({ id, key: "order-812", status: "decided" });
  expect(await channel.log()).toHaveLength(1);
});

test("tests, records, standing answers and other organizations make no news", async () => {
  const { agent, member, newAgent, channel } = await teamWith(fakeReceiver());
  const own = await fakeReceiver();
  await connect(member, own, { agent: "billing-bot" });
  await saveRule(member, { match: { question: BLOCKER.title }, answer: { note: "Use zero." } });

  const rehearsal = await (await newAgent("billing-bot", { test: true })).raise(APPROVAL);
  await member.perform("answer", rehearsal.id, APPROVE);
  await agent.raise({ kind: "record", title: "Gave up on the import" });
  await (await createTeam()).decided(APPROVAL, APPROVE);
  const { id } = await agent.raise(BLOCKER);
  expect(await channel.log()).toEqual([]);
  expect((await own.next()).data).toMatchObject({ id, status: "decided" });
});
