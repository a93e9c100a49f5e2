import { expect, onTestFinished, test, vi } from "vitest";
import { reviewEscalation } from "@/lib/answering/review";
import { config } from "@/lib/platform/config";
import { serveApi } from "../support/api";
import { atOnce, expectProblem, tally } from "../support/client";
import { query } from "../support/database";
import { APPROVE, BLOCKER, editTo, QUESTION } from "../support/requests";
import { FAKE_SECRETS } from "../support/secrets";
import { everythingStored } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

/** Fields whose secrets are gone for good. */
function evidenceWith(text) {
  return {
    goal: text,
    summary: `It said: ${text} and stopped.`,
    trigger: { source: text, content: { body: text, [text]: [text] } },
    attempts: [
      { tool: text, arguments: [text], result: JSON.stringify({ log: text }), error: text },
    ],
  };
}

/** Fields whose secrets return to the agent. */
function sealedWith(text) {
  return {
    title: text,
    key: text,
    questions: [
      {
        question: text,
        header: text,
        options: [{ label: text, description: text }, { label: "No" }],
      },
    ],
    action: { tool: text, arguments: { value: text, [text]: 1 }, schema: { description: text } },
    alert: { type: text, subject: text, details: [text] },
    suggestion: { answers: [{ selected: [text], text }], evidence: text, assumption: text },
    preconditions: [text],
    // A bare number called "id" is taken for one.
    run: { id: `run ${text}`, step: text, state: { text } },
    labels: { [text]: text },
    links: [{ title: text, url: `https://example.com/?q=${text}` }],
  };
}

function invalidWith(text) {
  return [
    { ...BLOCKER, urgency: text },
    { ...BLOCKER, expiresAt: text },
    { ...BLOCKER, labels: { [text]: [] } },
    { ...BLOCKER, links: [{ url: ` x ${text}` }] },
    { ...QUESTION, suggestion: { answers: [{ selected: [text] }] } },
    `{"title": x ${text}}`,
  ];
}

test.each(FAKE_SECRETS)(
  "a planted $name is in clear only for its agent",
  async ({ text, core }) => {
    const logged = vi.spyOn(process.stderr, "write");
    onTestFinished(() => logged.mockRestore());
    const { agent, member, decided } = await createTeam();
    const sealed = sealedWith(text);

    const { id } = await agent.raise({
      ...sealed,
      ...evidenceWith(text),
      [text]: 1,
      sensitive: [`/${text}`],
    });
    const edited = { ...(await member.read(id)).action.arguments, added: text };
    const seen = [await member.perform("answer", id, { ...editTo(edited), note: text })];
    const call = await agent.perform("redeem", id, { holder: text, preconditionsHold: true });
    expect(call).toEqual({ tool: text, arguments: { ...sealed.action.arguments, added: text } });
    const own = await agent.perform("result", id, { status: "failed", detail: { text } });
    expect(own).toMatchObject({ ...sealed, decision: { note: text } });
    const forGood = JSON.stringify([own.goal, own.summary, own.trigger, own.attempts, own.result]);
    expect(forGood).not.toContain(core);

    const answered = await decided({ questions: sealed.questions }, { answers: [{ text }] });
    expect((await agent.read(answered.id)).decision.answers).toEqual([
      { question: text, selected: [], text },
    ]);
    const blocker = await agent.raise({ summary: text });
    expect((await agent.perform("withdraw", blocker.id, { reason: text })).withdrawalReason).toBe(
      text,
    );
    await atOnce(2, () => agent.raise({ alert: sealed.alert }));
    await agent.raise({ action: sealed.action, supersedes: id });

    const { id: open } = await agent.raise({ questions: sealed.questions });
    const refusals = await Promise.all([
      ...invalidWith(text).map((request) => agent.post("/escalations", request)),
      member.attempt("answer", open, { answers: [{ selected: [`x ${text}`] }] }),
      member.attempt("answer", open, { [text]: 1 }),
      member.attempt("answer", id, APPROVE),
    ]);
    expect(tally(refusals)).toEqual({ 400: 1, 409: 1, 422: 7 });

    seen.push(
      refusals.map(({ body }) => body),
      (await member.get("/escalations")).body,
    );
    for (const each of await member.idsAt("/escalations")) {
      seen.push(await member.read(each), await reviewEscalation(member.actor, each));
    }
    expect(JSON.stringify(seen)).not.toContain(core);
    expect(await member.idsAt(`/escalations?q=${core}`)).toEqual([]);
    expect(await everythingStored()).not.toContain(core);
    expect(logged.mock.calls.join()).not.toContain(core);
  },
);

test("a database error that quotes a row is neither logged nor returned", async () => {
  const { agent } = await createTeam();
  await query(config().databaseUrl, `ALTER TABLE "Escalation" ADD CHECK (title <> 'Confidential')`);
  const logged = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => logged.mockRestore());
  const reply = await agent.post("/escalations", { title: "Confidential" });
  expectProblem(reply, 500, "internal");
  expect(logged.mock.calls.join()).toContain("A request failed");
  expect(logged.mock.calls.join() + reply.text).not.toContain("Confidential");
});
