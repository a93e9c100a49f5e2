import { expect, test } from "vitest";
import { reviewEscalation } from "@/lib/answering/review";
import { fileClosed, rewriteSearchWords } from "@/lib/insights/filing";
import { db } from "@/lib/platform/db";
import { passTime, serveApi } from "../support/api";
import { APPROVAL, approvalOf, BLOCKER, editTo, QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

const find = (client, words) => client.idsAt(`/escalations?${new URLSearchParams({ q: words })}`);

test("every part is found, before and after it enters the index", async () => {
  const { member, agent, decided } = await createTeam();
  await agent.raise(BLOCKER);
  const request = {
    title: "Two things",
    key: "order-812/ship",
    run: { id: "run_7f3a" },
    questions: [
      { question: "Which carrier?", options: ["Pigeon", "Zeppelin"] },
      { question: "By when?" },
    ],
  };
  const { id } = await decided(request, {
    answers: [{ selected: ["Pigeon"] }, { text: "Friday" }],
    note: "Insure it",
  });
  const call = await agent.raise({ ...APPROVAL, title: "Money" });
  async function expectFound() {
    for (const words of [
      "things",
      "carrier",
      "WHEN",
      "pigeon",
      "friday insure",
      "812/ship",
      "run_7f3a",
    ]) {
      expect(await find(member, words), words).toEqual([id]);
    }
    for (const words of ["zeppelin", "run-7f3a", "%", "carrier invoice", "options"]) {
      expect(await find(member, words), words).toEqual([]);
    }
    expect(await find(member, "fund")).toEqual([call.id]);
  }
  await expectFound();
  passTime(61);
  await fileClosed();
  expect(await db().escalation.count({ where: { id: { in: [id, call.id] }, filed: true } })).toBe(
    1,
  );
  await expectFound();
});

test.each([
  ["東京の倉庫から出荷しますか", "倉庫", "倉東"],
  ["Отправить ВОЗВРАТ клиенту?", "возврат", "возраст"],
  ["Ο δρόμος είναι κλειστός", "ΔΡΟΜΟΣ", "νόμος"],
  ["هل نُرسِل الطلب؟", "نرسل", "نرفض"],
  ["환불을 승인할까요", "환불", "환율"],
  ["Café an der Straße", "cafe strasse", "cafes"],
  ["Ship to Łódź", "lodz", "lods"],
  ["Ship to Lodz", "ŁÓDŹ", "ŁÓDS"],
  ["Søren, Đorđe, Ærø, Kırıkkale, Þór, cœur", "soren dorde aero kirikkale thor coeur", "saren"],
  ["Ｏｒｄｅｒ ８１２", "order 812", "813"],
  ["क्या ऑर्डर भेजें", "ऑर्डर", "ऑफर"],
])("%s is found by %s", async (title, words, other) => {
  const { member, agent } = await createTeam();
  const { id } = await agent.raise({ title });
  expect([await find(member, words), await find(member, other)]).toEqual([[id], []]);
});

test("a hidden value cannot be found", async () => {
  const { member, agent } = await createTeam();
  await agent.raise({ ...QUESTION, key: "patient-4471", sensitive: ["/key"] });
  expect(await find(member, "4471")).toEqual([]);
});

test("a call is found by its arguments as proposed and as edited, but not by hidden ones", async () => {
  const { member, agent } = await createTeam();
  const call = approvalOf({
    body: "Dear customer. ".repeat(1000),
    lines: [{ order: "ORD-77120", sku: 90210 }],
    password: "hunter2hunter2",
    patient: "Quasimodo",
  });
  const { id } = await agent.raise({
    ...call,
    title: "Mail",
    sensitive: ["/action/arguments/patient"],
  });
  expect(await find(member, "ord-77120 90210 customer")).toEqual([id]);
  await member.perform("answer", id, editTo({ order: "ORD-55555" }));
  expect(await find(member, "77120 55555")).toEqual([id]);
  for (const words of ["hunter2", "quasimodo", "hidden"])
    expect(await find(member, words)).toEqual([]);
});

test("what an earlier release stored becomes findable in the background", async () => {
  const { member, agent, decided } = await createTeam();
  const call = { ...approvalOf({ order: "ORD-31337" }), title: "Łódź" };
  const ids = [(await decided(call, { verdict: "reject" })).id, (await agent.raise(call)).id];
  await db().escalation.updateMany({ where: { id: { in: ids } }, data: { words: "łodz refund" } });
  await db().backfill.create({ data: { name: "search words" } });
  expect(await find(member, "lodz 31337")).toEqual([]);
  while ((await rewriteSearchWords()) !== undefined);
  expect(await find(member, "lodz 31337")).toEqual(ids.toReversed());
  expect(await db().backfill.count()).toBe(0);
});

test("one agent's run reads in order", async () => {
  const { member, agent, newAgent } = await createTeam();
  const ids = [];
  for (const title of ["First", "Second", "Third"])
    ids.push((await agent.raise({ title, run: { id: "r" } })).id);
  await (await newAgent("another")).raise({ ...BLOCKER, run: { id: "r" } });
  await agent.raise({ ...BLOCKER, run: { id: "r2" } });
  expect((await reviewEscalation(member.actor, ids[1])).sequence.map(({ id }) => id)).toEqual(ids);
  expect(await member.idsAt("/escalations?run=r&agent=billing-bot")).toEqual(ids.toReversed());
});
