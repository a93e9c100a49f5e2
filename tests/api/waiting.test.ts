import { expect, test } from "vitest";
import { waitQuery } from "@/lib/escalations/schema/queries";
import { waitForOutcome } from "@/lib/escalations/wait";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { CHANNEL } from "@/lib/platform/events/publish";
import { parseInput } from "@/lib/platform/input/parse";
import { releaseWaiters, startServices, stopServices } from "@/lib/server/services";
import { serveApi, untilWaiting } from "../support/api";
import { atOnce, expectInvalid } from "../support/client";
import { query } from "../support/database";
import {
  ALERT,
  APPROVAL,
  APPROVE,
  approvalOf,
  BLOCKER,
  CHOOSE_EU,
  editTo,
  QUESTION,
  REJECT,
} from "../support/requests";
import { historyOf } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

/** Starts a long poll and, once the server holds it, returns the reply to come. */
async function startWaiting(client, id) {
  const woken = client.get(`/escalations/${id}?wait=55`);
  await untilWaiting(`escalation:${id}`);
  return { woken };
}

test("parallel approvals answered in reverse order each get their own decision", async () => {
  const { agent, member } = await createTeam();
  const raised = await atOnce(3, (amount) => agent.raise(approvalOf({ amount })));
  const waits = await Promise.all(raised.map(({ id }) => startWaiting(agent, id)));
  const answers = [APPROVE, editTo({ amount: 9 }), REJECT];
  for (const index of [2, 1, 0]) {
    const { id } = raised[index];
    await member.perform("answer", id, answers[index]);
    expect((await waits[index].woken).body).toMatchObject({ id, decision: answers[index] });
  }
});

test.each([
  ["answer", BLOCKER, {}],
  ["approve", APPROVAL, {}],
  ["edit", APPROVAL, { arguments: { amount: 1 } }],
  ["reject", APPROVAL, {}],
  ["return", QUESTION, {}],
  ["resume", ALERT, {}],
  ["stop", ALERT, {}],
])("the verdict %s wakes the agent, with the note whole", async (verdict, request, rest) => {
  const { agent, member } = await createTeam();
  const note = ` First line, "quoted"\n\n${"and more ".repeat(3000)}🙂 `;
  const { id } = await agent.raise(request);
  const { woken } = await startWaiting(agent, id);
  await member.perform("answer", id, { verdict, note, ...rest });
  const { body } = await woken;
  expect(body.decision).toMatchObject({ verdict, note });
  expect(body.message).toContain(note);
});

test("a withdrawal wakes whoever waits", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise(QUESTION);
  const { woken } = await startWaiting(member, id);
  await agent.perform("withdraw", id);
  expect((await woken).body.status).toBe("withdrawn");
});

test("raising can wait for the answer", async () => {
  const { agent, member } = await createTeam();
  const woken = agent.post("/escalations?wait=55", QUESTION);
  await expect.poll(() => member.idsAt("/escalations"), { timeout: 30_000 }).toHaveLength(1);
  const [id] = await member.idsAt("/escalations");
  await member.perform("answer", id, CHOOSE_EU);
  expect(await woken).toMatchObject({ status: 201, body: { id, decision: CHOOSE_EU } });
});

test("a wait that ends changes nothing", async () => {
  const { agent } = await createTeam();
  const raised = await agent.raise(QUESTION);
  expect((await agent.get(`/escalations/${raised.id}?wait=0.05`)).body).toEqual(raised);
  expect(await historyOf(raised.id)).toEqual(["raised by billing-bot"]);
});

test("a wait that disconnects is let go, and the answer is not taken for delivered", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise(QUESTION);
  const hangUp = new AbortController();
  const waiting = fetch(`${config().url}/api/v1/escalations/${id}?wait=55`, {
    headers: { authorization: `Bearer ${agent.key}` },
    signal: hangUp.signal,
  });
  await untilWaiting(`escalation:${id}`);
  hangUp.abort();
  await expect(waiting).rejects.toThrow();
  await untilWaiting(`escalation:${id}`, false);
  await member.perform("answer", id, CHOOSE_EU);
  expect(await historyOf(id)).toEqual(["raised by billing-bot", "decided by Ada"]);
});

test("a caller who left before the wait began is not waited for", async () => {
  const { agent } = await createTeam();
  const { id } = await agent.raise(QUESTION);
  const patience = { seconds: 3600, signal: AbortSignal.abort() };
  expect((await waitForOutcome(agent.actor, id, patience)).status).toBe("pending");
});

test("a change made by another process wakes the waiter", async () => {
  const { agent } = await createTeam();
  const { id } = await agent.raise(QUESTION);
  const { woken } = await startWaiting(agent, id);
  await db().escalation.update({
    where: { id },
    data: { status: "expired", closedAt: new Date() },
  });
  await query(config().databaseUrl, `NOTIFY ${CHANNEL}, 'another-process escalation:${id}'`);
  expect((await woken).body.status).toBe("expired");
});

test("an answer given across a restart waits to be collected", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise({ ...QUESTION, run: { id: "run", state: { turn: 3 } } });
  const { woken } = await startWaiting(agent, id);
  releaseWaiters();
  expect((await woken).body.status).toBe("pending");
  await member.perform("answer", id, CHOOSE_EU);
  await stopServices();
  await startServices();
  const { items } = (await agent.get("/outcomes")).body;
  expect(items).toMatchObject([{ id, decision: CHOOSE_EU, run: { state: { turn: 3 } } }]);
});

test("a wait is cut to 55 seconds, and must be a number", async () => {
  expect(parseInput(waitQuery, { wait: "600" })).toEqual({ wait: 55 });
  const { agent, member } = await createTeam();
  expectInvalid(await agent.post("/escalations?wait=long", QUESTION), "wait");
  expect(await member.idsAt("/escalations")).toEqual([]);
});

test("what changed during a wait is in the outcome, and is never written over", async () => {
  const { agent, member } = await createTeam();
  const folded = await agent.raise(ALERT);
  const claimed = await agent.raise(QUESTION);
  const waits = await Promise.all([folded, claimed].map(({ id }) => startWaiting(agent, id)));
  await agent.raise(ALERT);
  await member.perform("claim", claimed.id);
  await member.perform("answer", folded.id, { verdict: "resume" });
  await member.perform("answer", claimed.id, CHOOSE_EU);
  expect((await waits[0].woken).body).toMatchObject({ status: "decided", occurrences: 2 });
  expect((await waits[1].woken).body).toMatchObject({ assignee: { type: "user" } });
});
