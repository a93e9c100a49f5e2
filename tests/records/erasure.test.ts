import { expect, test } from "vitest";
import { reviewEscalation } from "@/lib/answering/review";
import { setFindingState } from "@/lib/findings/set-state";
import { fileClosed } from "@/lib/insights/filing";
import { finishBackgroundWork } from "@/lib/platform/background";
import { db } from "@/lib/platform/db";
import { eraseEscalation } from "@/lib/records/erase-one";
import { eraseKeptSummaries } from "@/lib/records/erase-summaries";
import { clearOldEvidence } from "@/lib/records/retention";
import { setRetention } from "@/lib/settings/organization";
import { passTime, serveApi } from "../support/api";
import { expectProblem } from "../support/client";
import { catchUp, DAY } from "../support/insights";
import { APPROVE, approvalOf, BLOCKER, editTo } from "../support/requests";
import { everythingStored } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

const evidenceOf = (word: string) => ({
  goal: word,
  trigger: { content: word },
  attempts: [{ tool: "look_up", error: word }],
  suggestion: { evidence: word, assumption: word, confidence: 0.5 },
  links: [`https://example.com/${word}`],
});

async function numbers(member) {
  await catchUp();
  const { raised, pending, override, timeToAnswer } = (await member.get("/metrics")).body;
  return { raised, pending, override, timeToAnswer };
}

async function sweep() {
  await finishBackgroundWork();
  await fileClosed();
  await clearOldEvidence();
}

test("retention clears old evidence, and keeps the ask, the decision, the key and the numbers", async () => {
  const { agent, member, decided } = await createTeam();
  const ask = { ...approvalOf({ password: "hunter2hunter2" }), key: "one" };
  const { id } = await decided(
    { ...ask, ...evidenceOf("walrus"), summary: "walrus" },
    { ...APPROVE, note: "Fine" },
  );
  await agent.read(id);
  passTime(8 * DAY);
  await sweep();
  expect(await everythingStored(), "it is off by default").toContain("walrus");
  const before = await numbers(member);

  await setRetention(member.actor, { days: 7 });
  await sweep();
  await expect.poll(everythingStored).not.toContain("walrus");
  expect(await numbers(member)).toEqual(before);
  expect(await agent.raise(ask)).toMatchObject({
    ...ask,
    id,
    erased: "evidence",
    decision: { note: "Fine" },
  });
  expect(await agent.perform("redeem", id, { holder: "one" })).toEqual(ask.action);
});

test("retention leaves what is pending, recent, not picked up, still to be resumed, or another organization's", async () => {
  const [{ agent, member, decided }, others] = [await createTeam(), await createTeam()];
  const request = { ...approvalOf({}), ...evidenceOf("otter") };
  const pending = await agent.raise(request);
  const unseen = await decided(request, APPROVE);
  const resuming = await agent.read(
    (await decided({ ...request, run: { id: "one", state: 3 } }, APPROVE)).id,
  );
  const theirs = await others.agent.read((await others.decided(request, APPROVE)).id);
  const recent = await agent.raise(request);
  passTime(6 * DAY);
  await member.perform("answer", recent.id, APPROVE);
  await agent.perform("ack", recent.id);
  passTime(2 * DAY);
  await setRetention(member.actor, { days: 7 });
  await sweep();
  for (const { id } of [pending, unseen, resuming, recent]) {
    expect((await member.read(id)).trigger).toEqual(request.trigger);
  }
  expect((await others.member.read(theirs.id)).trigger).toEqual(request.trigger);

  await agent.perform("ack", resuming.id);
  await sweep();
  await expect.poll(async () => (await agent.read(resuming.id)).run).toEqual({ id: "one" });
  await expect(setRetention(member.actor, { days: 0 })).rejects.toThrow("days");
});

test("erasing everything leaves its words in no table, and voids an approval", async () => {
  const { agent, member } = await createTeam();
  const word = "narwhal";
  const alert = { alert: { type: "budget", subject: word, details: word } };
  const call = {
    ...approvalOf({ word, password: "hunter2hunter2" }),
    ...evidenceOf(word),
    key: "one",
  };
  const cases = [
    [call, editTo({ word })],
    [
      { questions: [{ question: `A ${word}?`, options: [word, "No"] }] },
      { answers: [{ selected: [word] }] },
    ],
    [{ title: word, summary: word }, { note: word }],
    [alert, { verdict: "resume", note: word }],
  ];
  await agent.raise(alert);
  const ids = [];
  for (const [request, answer] of cases) {
    const { id } = await agent.raise(request);
    await member.perform("note", id, { note: word });
    ids.push((await member.perform("answer", id, answer)).id);
  }
  const before = await numbers(member);
  for (const id of ids) await eraseEscalation(member.actor, id, { extent: "everything" });

  expect(await everythingStored()).not.toContain(word);
  expect(await numbers(member)).toEqual(before);
  expect(await reviewEscalation(member.actor, ids[0])).toMatchObject({
    hasHiddenValues: false,
    escalation: { decision: { verdict: "edit", by: { name: "Ada" } } },
  });
  expect(await agent.raise(call)).toMatchObject({
    id: ids[0],
    message: expect.stringContaining("erased"),
  });
  expectProblem(await agent.attempt("redeem", ids[0], { holder: "one" }), 409, "approval_void");
});

test("a group that quoted an erased escalation quotes one that remains", async () => {
  const { member, decided } = await createTeam();
  const { id } = await decided({ title: "No total on invoice zq4471" }, { note: "Skip it" });
  await catchUp();
  const other = await decided({ title: "No total on invoice zq9902" }, { note: "Skip it" });
  await catchUp();
  await eraseEscalation(member.actor, id, { extent: "everything" });
  expect(await everythingStored()).not.toContain("zq4471");
  expect(await everythingStored(["Escalation"])).toContain("zq9902");
  expect((await member.read(id)).group).toBe((await member.read(other.id)).group);
});

const WAYS_TO_ERASE = {
  async "an admin"(member, ids) {
    for (const id of ids) await eraseEscalation(member.actor, id, { extent: "evidence" });
  },
  async retention(member) {
    passTime(8 * DAY);
    await setRetention(member.actor, { days: 7 });
    await sweep();
  },
  // Release 0.2.0 marked them as erased, kept the summary, and did not hash the whole ask.
  async "an upgrade"(_member, ids) {
    await db().escalation.updateMany({
      where: { id: { in: ids } },
      data: { erased: "evidence", askHash: null },
    });
    await db().backfill.create({ data: { name: "erased summaries" } });
    while ((await eraseKeptSummaries()) !== undefined);
  },
};

test.each(Object.keys(WAYS_TO_ERASE))(
  "%s erases a blocker's summary from every table, and its key still finds it",
  async (way) => {
    const { agent, member, decided } = await createTeam();
    const summary = "The pangolin ledger will not open";
    const requests = [
      { key: "one", summary },
      { key: "two", summary },
      { key: "three", title: "Cannot go on", summary },
    ];
    const ids = [];
    for (const request of requests)
      ids.push((await agent.read((await decided(request, { note: "Skip it" })).id)).id);
    const before = await numbers(member);
    await WAYS_TO_ERASE[way](member, ids);

    await expect.poll(everythingStored).not.toContain("pangolin");
    const again = await Promise.all(requests.map((request) => agent.raise(request)));
    expect(again.map(({ id, title }) => [id, title])).toEqual([
      [ids[0], "Erased"],
      [ids[1], "Erased"],
      [ids[2], "Cannot go on"],
    ]);
    expectProblem(
      await agent.post("/escalations", { key: "one", summary: "Other" }),
      409,
      "key_conflict",
    );
    expect(await member.idsAt("/escalations?q=skip")).toHaveLength(3);
    expect(await numbers(member)).toEqual(before);
  },
);

test("a dismissed finding stays so while a blocker still has its words, and then loses them", async () => {
  const { member, decided } = await createTeam();
  const ids = [];
  for (let count = 0; count < 6; count++)
    ids.push((await decided({ summary: "The okapi feed is down" }, { note: "Wait" })).id);
  await catchUp();
  const [{ id }] = (await member.get("/findings")).body.items;
  await setFindingState(member.actor, { id, state: "dismissed" });
  await WAYS_TO_ERASE["an admin"](member, ids.slice(0, -1));
  expect(await db().settledFinding.count({ where: { id } })).toBe(1);
  await WAYS_TO_ERASE["an admin"](member, ids.slice(-1));
  expect((await everythingStored()) + (await member.get("/findings")).text).not.toContain("okapi");
});

test("a pending escalation cannot be erased", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise(BLOCKER);
  await expect(eraseEscalation(member.actor, id, { extent: "evidence" })).rejects.toThrow(
    "still waiting",
  );
});

test.each(["evidence", "everything"])(
  "a result reported after %s was erased is kept without its detail",
  async (extent) => {
    const { agent, member, decided } = await createTeam();
    const { id } = await decided(approvalOf({}), APPROVE);
    await agent.perform("redeem", id, { holder: "one" });
    await eraseEscalation(member.actor, id, { extent });
    await agent.perform("result", id, { status: "succeeded", detail: "manatee" });
    expect((await agent.read(id)).result).toMatchObject({ status: "succeeded", detail: null });
    expect(await everythingStored()).not.toContain("manatee");
  },
);

test("notes are taken until everything is erased", async () => {
  const { member, decided } = await createTeam();
  const { id } = await decided(approvalOf({}), APPROVE);
  await eraseEscalation(member.actor, id, { extent: "evidence" });
  await member.perform("note", id, { note: "dugong" });
  await eraseEscalation(member.actor, id, { extent: "everything" });
  expectProblem(await member.attempt("note", id, { note: "dugong" }), 409, "conflict");
  expect(await everythingStored()).not.toContain("dugong");
});
