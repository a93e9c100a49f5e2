import { expect, test } from "vitest";
import { setSlackLink } from "@/lib/deliveries/slack-link";
import { serveApi } from "../support/api";
import { teamWith } from "../support/channels";
import { clientFor } from "../support/client";
import { APP_TOKEN, clickOn, fakeSlackApp, signedRequest } from "../support/fakes/slack";
import { APPROVAL, APPROVE, QUESTION } from "../support/requests";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

/** One escalation in Slack, where Ada is linked. */
async function posted(request, credentials?) {
  const team = await teamWith(fakeSlackApp(credentials));
  const { agent, member, fake, channel } = team;
  await setSlackLink(member.actor, true);
  const { id } = await agent.raise(request);
  const message = await fake.next();
  await channel.after(2);
  const path = `/hooks/slack/${member.actor.organization.id}`;
  const send = async ({ body, headers }) => (await clientFor().post(path, body, headers)).status;
  return { ...team, id, message, send, read: () => member.read(id) };
}

test("a linked member answers by a signed request, and a later click changes nothing", async () => {
  const { fake, message, send, read } = await posted(QUESTION);
  expect(await send(signedRequest(clickOn(message, "US", "ada")))).toBe(200);
  expect((await fake.next()).text).toContain("Answered by Ada");
  await send(signedRequest(clickOn(message, "EU", "ada")));
  expect(await fake.next()).toMatchObject({ method: "chat.postEphemeral", user: "ada" });
  expect((await read()).decision).toMatchObject({
    answers: [{ selected: ["US"] }],
    by: { name: "Ada" },
  });
});

test("a linked member answers by Socket Mode, also after Slack renews the connection", async () => {
  const { fake, message, send, read } = await posted(APPROVAL, { appToken: APP_TOKEN });
  expect(await send(signedRequest(clickOn(message, "Reject", "ada"), { secret: "" }))).toBe(401);
  await fake.refreshConnection();
  await fake.sendEnvelope(clickOn(message, "Approve", "ada"));
  expect((await fake.next()).text).toContain("Approved by Ada");
  expect((await read()).decision.verdict).toBe("approve");
});

test("forged, altered, unsigned and stale requests decide nothing", async () => {
  const { message, send, read } = await posted(APPROVAL);
  const click = clickOn(message, "Approve", "ada");
  const { body } = signedRequest(click);
  const requests = [
    signedRequest(click, { secret: "a guess" }),
    { ...signedRequest(clickOn(message, "Reject", "ada")), body },
    { body, headers: {} },
    signedRequest(click, { ageSeconds: 400 }),
    signedRequest(click, { ageSeconds: -400 }),
  ];
  for (const request of requests) expect(await send(request)).toBe(401);
  expect((await read()).status).toBe("pending");
});

test("unlinked people, namesakes in another workspace and viewers are told why not", async () => {
  const { fake, newMember, message, send, read } = await posted(APPROVAL);
  await setSlackLink((await newMember("viewer")).actor, true);
  const clickers = [
    [["stranger"], "not linked"],
    [["ada", "T0OTHER"], "not linked"],
    [["viewer"], "operator"],
  ];
  for (const [who, reason] of clickers) {
    await send(signedRequest(clickOn(message, "Approve", ...who)));
    expect(await fake.next()).toMatchObject({
      user: who[0],
      text: expect.stringContaining(reason),
    });
  }
  expect((await read()).status).toBe("pending");
});

test("a click replayed after its maker was linked decides nothing", async () => {
  const { fake, newMember, message, send, read } = await posted(APPROVAL);
  const request = signedRequest(clickOn(message, "Approve", "operator"));
  await send(request);
  await fake.next();
  await setSlackLink((await newMember("operator")).actor, true);
  expect(await send(request)).toBe(200);
  expect((await read()).status).toBe("pending");
});

test("a click cannot reach another organization's escalation", async () => {
  const [ours, theirs] = [await posted(APPROVAL), await posted(APPROVAL)];
  await ours.send(signedRequest(clickOn(theirs.message, "Approve", "ada")));
  expect((await ours.fake.next()).method).toBe("chat.postEphemeral");
  expect((await theirs.read()).status).toBe("pending");
});

test("an old button does not approve a call that has since been approved elsewhere", async () => {
  const { fake, channel, decided, message, send, read } = await posted(APPROVAL);
  await decided(APPROVAL, APPROVE);
  await channel.after(2);
  fake.takeAll();
  await send(signedRequest(clickOn(message, "Approve", "ada")));
  expect((await read()).status).toBe("pending");
  expect((await fake.next()).text).toContain("Answer it in Holdpoint");
});

test("a click does not pass over a note that the message never showed", async () => {
  const { member, id, fake, message, send, read } = await posted(APPROVAL);
  await member.perform("note", id, { note: "Do not refund" });
  await send(signedRequest(clickOn(message, "Approve", "ada")));
  expect((await fake.next()).text).toContain("A note was added");
  expect((await read()).status).toBe("pending");
});
