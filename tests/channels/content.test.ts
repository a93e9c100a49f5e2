import { describe, expect, test } from "vitest";
import { serveApi } from "../support/api";
import { teamWith } from "../support/channels";
import { atOnce } from "../support/client";
import { fakePagerDuty } from "../support/fakes/pagerduty";
import { fakeIncomingWebhook, fakeSlackApp } from "../support/fakes/slack";
import { fakeMailServer } from "../support/fakes/smtp";
import { fakeReceiver } from "../support/fakes/webhook";
import { asking } from "../support/insights";
import { approvalOf, BLOCKER } from "../support/requests";
import { GITHUB_TOKEN } from "../support/secrets";
import { everythingStored } from "../support/stored";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const FOR_READING = { Slack: fakeIncomingWebhook, email: fakeMailServer };
const FOR_PEOPLE = { ...FOR_READING, "a Slack app": fakeSlackApp, PagerDuty: fakePagerDuty };
const MARKUP = "<!channel> <b>x</b> ![i](https://a.example/i) <javascript:go()|ok> & =SUM(A1)";

async function messageAbout(startFake, request) {
  const { agent, fake } = await teamWith(startFake());
  const { url } = await agent.raise({ ...request, urgency: "high" });
  const message = await fake.next();
  return { url, message, whole: JSON.stringify(message) };
}

describe.each(Object.entries({ ...FOR_PEOPLE, "a webhook": fakeReceiver }))("%s", (_, start) => {
  test("carries the ask and a link, but no evidence and no secret", async () => {
    const { url, whole } = await messageAbout(start, {
      ...approvalOf({ order: 812, note: `Use ${GITHUB_TOKEN.text}`, pin: "4-7-1-1" }),
      key: `refund ${GITHUB_TOKEN.text}`,
      sensitive: ["/action/arguments/pin"],
      goal: "EVIDENCE",
      summary: "EVIDENCE",
      trigger: { content: "EVIDENCE" },
      attempts: [{ tool: "lookup", result: "EVIDENCE" }],
      suggestion: { verdict: "approve", evidence: "EVIDENCE" },
      run: { id: "run-1", state: "EVIDENCE" },
    });
    for (const shown of [url, "refund"]) expect(whole).toContain(shown);
    for (const hidden of ["EVIDENCE", GITHUB_TOKEN.core, "4-7-1-1"])
      expect(whole).not.toContain(hidden);
  });

  test("has its secrets neither stored readably nor listed", async () => {
    const { member, fake, channel } = await teamWith(start());
    const { url, botToken, signingSecret, routingKey, password } = fake.settings;
    const secrets = [url, botToken, signingSecret, routingKey, password, channel.secret];
    const visible = (await everythingStored()) + (await member.get("/channels")).text;
    expect(visible).toContain(channel.id);
    for (const secret of secrets.filter(Boolean)) expect(visible).not.toContain(secret);
  });
});

describe.each(Object.entries(FOR_PEOPLE))("%s", (_, start) => {
  test("spells out characters that hide or reorder text", async () => {
    const { whole } = await messageAbout(start, approvalOf({ file: "report\u202efdp\u200b.exe" }));
    expect(whole).not.toMatch(/[\u202e\u200b]/);
    expect(whole).toMatch(/report.U\+202E.fdp.U\+200B.\.exe/);
  });
});

describe.each(Object.entries(FOR_READING))("%s", (_, start) => {
  test("shortens a long ask, and links to the whole", async () => {
    const { url, whole } = await messageAbout(start, asking(`${"Why & how? ".repeat(900)}END`));
    expect(whole).toContain(url);
    expect(whole).toContain("…");
    expect(whole).not.toContain("END");
  });

  test("folds a burst into a few messages, yet a different urgent one goes alone", async () => {
    const { agent, fake, channel } = await teamWith(start());
    const raiseFifty = (urgency) =>
      atOnce(50, (order) => agent.raise({ title: `Order ${order} is stuck`, urgency }));
    await raiseFifty("normal");
    await raiseFifty("high");
    await agent.raise({ ...BLOCKER, urgency: "high" });
    await channel.settled();
    const early = fake.takeAll();
    const headlines = early.map(({ subject, text }) => subject ?? text);
    expect(headlines).toContain(`Urgent: billing-bot is blocked: ${BLOCKER.title}`);

    await channel.after(61);
    expect(early.length + fake.takeAll().length).toBeLessThanOrEqual(10);
    expect((await channel.log()).map(({ status }) => status)).toEqual(Array(101).fill("sent"));
  });
});

test("markup and mentions stay text in Slack", async () => {
  const { message } = await messageAbout(fakeSlackApp, asking(MARKUP, ["<!here>", "No"]));
  expect(message.text).toContain("&lt;!channel&gt; &lt;b&gt;");
  expect(message.blocks[1].text).toMatchObject({ type: "plain_text" });
});

test("markup stays text in email, and a line break starts no header", async () => {
  const { message } = await messageAbout(fakeMailServer, asking(`Go?\r\nBcc: x ${MARKUP}`));
  expect(message.html).toBe(false);
  expect(message.text).toContain(MARKUP);
  expect(message.headerNames).not.toContain("bcc");
});
