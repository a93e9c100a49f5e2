import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { teamWith } from "../support/channels";
import { answerButtons, linksOf } from "../support/fakes/block-kit";
import { fakeIncomingWebhook, fakeSlackApp, slackError } from "../support/fakes/slack";
import { asking } from "../support/insights";
import { APPROVAL, APPROVE, approvalOf, BLOCKER, QUESTION } from "../support/requests";
import { GITHUB_TOKEN } from "../support/secrets";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

test("an incoming webhook gets a test, then the ask with a link and no answer buttons", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeIncomingWebhook());
  await channel.sendTest();
  expect((await fake.next()).text).toContain("a test from Holdpoint");
  const { id, url } = await agent.raise(APPROVAL);
  const message = await fake.next();
  expect(message.text).toContain("billing-bot needs approval");
  expect([linksOf(message), answerButtons(message)]).toEqual([[url], []]);
  await member.perform("answer", id, APPROVE);
  expect(await channel.log()).toHaveLength(1);
});

test("an app's message loses its buttons when the item is answered or withdrawn", async () => {
  const { agent, member, fake, channel } = await teamWith(fakeSlackApp());
  const closings = [
    [APPROVAL, (id) => member.perform("answer", id, APPROVE), "Approved by Ada"],
    [QUESTION, (id) => agent.perform("withdraw", id), "Withdrawn"],
  ];
  for (const [request, close, words] of closings) {
    const { id } = await agent.raise(request);
    const posted = await fake.next();
    expect(answerButtons(posted)).toHaveLength(2);
    await channel.after(2);
    await close(id);
    const updated = await fake.next();
    expect(updated).toMatchObject({ method: "chat.update", ts: posted.ts });
    expect(updated.text).toContain(words);
    expect(answerButtons(updated)).toEqual([]);
    await channel.after(2);
  }
});

test("what Slack cannot show whole is shortened, linked and has no buttons", async () => {
  const { agent, fake, channel, decided } = await teamWith(fakeSlackApp());
  await decided(APPROVAL, APPROVE);
  await channel.after(61);
  fake.takeAll();
  const requests = {
    "already approved": APPROVAL,
    "an unknown field": { ...approvalOf({ order: 1 }), alsoDelete: true },
    long: approvalOf({ body: "x".repeat(20_000) }),
    "long once escaped": approvalOf({ body: "&".repeat(700) }),
    masked: approvalOf({ header: GITHUB_TOKEN.text }),
    invisible: approvalOf({ path: ["report\u202efdp.exe"] }),
    "odd space": approvalOf({ path: ["a\u3164b"] }),
    "long label": asking("Which plan?", ["y".repeat(76), "Neither"]),
    "long question": asking("Why? ".repeat(1000)),
    "long in all": {
      questions: Array.from({ length: 10 }, (_, n) => `${n} ${"Why? ".repeat(590)}`),
    },
    "long with its buttons": {
      title: "t".repeat(400),
      questions: [
        {
          question: "q".repeat(2900),
          options: Array.from({ length: 24 }, (_, n) => `${n}`.padEnd(75, "o")),
        },
      ],
      action: { tool: "pay", arguments: { note: "n".repeat(2900) } },
      kind: "question",
    },
    "long preview": asking("Which text?", [{ label: "This", preview: "p".repeat(3000) }, "None"]),
    "several choices": { questions: [{ ...QUESTION.questions[0], multiSelect: true }] },
    "two questions": { questions: [...QUESTION.questions, ...asking("When?").questions] },
  };
  for (const [name, request] of Object.entries(requests)) {
    const { url } = await agent.raise(request);
    const message = await fake.next();
    expect([linksOf(message), answerButtons(message)], name).toEqual([[url], []]);
    await channel.after(61);
  }
});

test("a message with buttons shows the whole ask", async () => {
  const { agent, fake, channel } = await teamWith(fakeSlackApp());
  const action = { tool: "Bash", arguments: { command: "touch y" }, context: { cwd: "/srv/prod" } };
  const options = [{ label: "Short", preview: "Dear Zoe", value: { days: 90 } }, "Long"];
  const question = { header: "Reply", question: "Which text?", options };
  const ofCall = ["touch y", "/srv/prod"];
  const cases = [
    [{ title: "Tidy up", action }, ofCall],
    [{ kind: "question", questions: [question], action }, [...ofCall, "Reply", "Dear Zoe", "days"]],
  ];
  for (const [request, parts] of cases) {
    await agent.raise(request);
    const message = await fake.next();
    expect(answerButtons(message)).toHaveLength(2);
    for (const part of parts) expect(JSON.stringify(message.blocks)).toContain(part);
    await channel.after(61);
  }
});

test("a blank title, or a joiner in a question, does not cost the buttons", async () => {
  const { agent, fake } = await teamWith(fakeSlackApp());
  await agent.raise({ ...asking("Hire the 👩\u200d🔧?"), title: " " });
  expect(answerButtons(await fake.next())).toHaveLength(2);
});

test("an error inside a 200 is retried if it may pass, and disables the app if it will not", async () => {
  const { agent, fake, channel } = await teamWith(fakeSlackApp());
  fake.failWith(slackError("service_unavailable"), slackError("is_archived"));
  await agent.raise(BLOCKER);
  await channel.after(6);
  expect(await channel.log()).toMatchObject([{ status: "failed", attempts: 2 }]);
  expect(await channel.state()).toMatchObject({ status: "disabled", error: "is_archived" });
});

test("an incoming webhook waits out a rate limit, and is disabled once it is gone", async () => {
  const { agent, fake, channel } = await teamWith(fakeIncomingWebhook());
  fake.failWith({ status: 429, headers: { "retry-after": "120" } });
  fake.failWith({ status: 404, body: "no_service" });
  await agent.raise(BLOCKER);
  await channel.after(60);
  expect(fake.refused).toHaveLength(1);
  await channel.after(60);
  expect(await channel.state()).toMatchObject({ status: "disabled", error: "HTTP 404 no_service" });
});
