import { expect, test } from "vitest";
import { setAvailability } from "@/lib/access/availability";
import { inviteMember } from "@/lib/access/invitations";
import { acceptInvitation, findJoinOffer } from "@/lib/access/join";
import { removeMember } from "@/lib/access/members";
import { requestPasswordReset } from "@/lib/access/password-reset";
import { passTime, serveApi } from "../support/api";
import { teamWith } from "../support/channels";
import { fakeMailServer } from "../support/fakes/smtp";
import { APPROVAL, APPROVE, BLOCKER } from "../support/requests";
import { everythingStored } from "../support/stored";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const tokenIn = ({ text }) => /\/join\/(\S+)/.exec(text)[1];

test("a test goes to the admin, a raise carries a link, and a closing sends nothing", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeMailServer());
  await channel.sendTest();
  expect(await fake.next()).toMatchObject({ to: member.actor.email });
  const { id, url } = await agent.raise(APPROVAL);
  const { subject, text } = await fake.next();
  expect(subject).toBe("billing-bot needs approval: Run refund: order 812, amount 40");
  expect(text).toContain(url);
  await member.perform("answer", id, APPROVE);
  expect(await channel.log()).toHaveLength(1);
});

test("each person gets what they chose, and no one who is away gets anything", async () => {
  const { agent, newMember, fake, channel } = await teamWith(fakeMailServer());
  await newMember("viewer");
  await setAvailability((await newMember("viewer", "all")).actor, { emailLevel: "all" });
  await setAvailability((await newMember("operator", "away")).actor, { away: true });
  for (const emailLevel of ["urgent", "off"])
    await setAvailability((await newMember("operator", emailLevel)).actor, { emailLevel });
  async function hearers(request) {
    await agent.raise(request);
    await channel.settled();
    const names = fake.takeAll().map(({ to }) => to.split("@")[0]);
    return names.sort();
  }
  expect(await hearers(BLOCKER)).toEqual(["ada", "all"]);
  expect(await hearers({ ...APPROVAL, urgency: "high" })).toEqual(["ada", "all", "urgent"]);
});

test("a temporary refusal is retried, and a permanent one is not", async () => {
  const { agent, fake, channel } = await teamWith(fakeMailServer());
  fake.failWith(451, 550);
  await agent.raise(BLOCKER);
  await channel.after(6);
  await channel.after(60);
  const error = expect.stringContaining("550");
  expect(await channel.log()).toMatchObject([{ status: "failed", attempts: 2, error }]);
});

test.each([
  [{ password: "a wrong one" }, "535"],
  [{ security: undefined }, "STARTTLS"],
])("a test says what is wrong with %o", async (settings, words) => {
  const { channel } = await teamWith(fakeMailServer(), settings);
  expect(await channel.sendTest()).toEqual({ sent: false, error: expect.stringContaining(words) });
});

test("an invitation arrives by email, and its link is not stored readably", async () => {
  const { member, fake, channel } = await teamWith(fakeMailServer());
  fake.failWith(451);
  const link = await inviteMember(member.actor, { email: "grace@acme.example", role: "operator" });
  expect(await everythingStored()).not.toContain(link.split("/").at(-1));
  await channel.after(6);
  expect(await fake.next()).toMatchObject({
    to: "grace@acme.example",
    text: expect.stringContaining(link),
  });
});

test("a reset link is sent once in five minutes, and works once, for an hour", async () => {
  const { member, fake, channel } = await teamWith(fakeMailServer());
  const { email } = member.actor;
  await Promise.all([requestPasswordReset({ email }), requestPasswordReset({ email })]);
  const first = tokenIn(await fake.next());
  expect(await channel.log()).toHaveLength(1);
  passTime(3601);
  expect(await findJoinOffer(first)).toBeNull();

  await requestPasswordReset({ email });
  const second = tokenIn(await fake.next());
  await acceptInvitation(second, { name: "Ada", password: "a long new password" });
  expect(await findJoinOffer(second)).toBeNull();
});

test("a reset link does not let a removed member back in", async () => {
  const { member, newMember, fake } = await teamWith(fakeMailServer());
  const { actor } = await newMember("operator");
  await requestPasswordReset({ email: actor.email });
  const token = tokenIn(await fake.next());
  await removeMember(member.actor, actor.id);
  expect(await findJoinOffer(token)).toBeNull();
});
