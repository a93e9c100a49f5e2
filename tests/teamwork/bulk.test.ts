import { expect, test } from "vitest";
import { groupBatch, recountFlags } from "@/lib/insights/refresh";
import { serveApi } from "../support/api";
import { atOnce, expectInvalid } from "../support/client";
import { APPROVAL, APPROVE, approvalOf, editTo, QUESTION, REJECT } from "../support/requests";
import { historyOf } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

test("each gets its own decision, and those that cannot are named and left alone", async () => {
  const { agent, member, decided } = await createTeam();
  const [one, two, unlisted] = await atOnce(3, (order) => agent.raise(approvalOf({ order })));
  const others = [
    await decided(APPROVAL, REJECT),
    await agent.raise(QUESTION),
    await (await createTeam()).agent.raise(APPROVAL),
  ];
  const ids = [one, two, one, ...others].map(({ id }) => id);
  const { items } = (
    await member.post("/answers", { ids, answer: { ...APPROVE, note: "All fine." } })
  ).body;
  expect(items.map(({ status, problem }) => status ?? problem.code)).toEqual([
    ...["decided", "decided"],
    ...["already_closed", "invalid_input", "not_found"],
  ]);
  expect(await historyOf(two.id)).toEqual(["raised by billing-bot", "decided by Ada"]);
  expect((await agent.read(two.id)).decision).toMatchObject({ note: "All fine.", bulk: true });
  expect((await agent.read(unlisted.id)).status).toBe("pending");
  expectInvalid(await member.post("/answers", { ids, answer: editTo({}) }), "answer");
});

test("bulk decisions are counted apart, and prove no agreement", async () => {
  const { agent, member, decided } = await createTeam();
  const ids = (await atOnce(20, (order) => agent.raise(approvalOf({ order })))).map(({ id }) => id);
  await member.post("/answers", { ids, answer: APPROVE });
  async function flags() {
    while (await groupBatch());
    await recountFlags();
    return (await member.read(ids[0])).flags;
  }
  expect(await flags()).toEqual([]);
  await atOnce(20, (order) => decided(approvalOf({ order: 100 + order }), APPROVE));
  expect(await flags()).toEqual(["should_have_acted"]);
  const { bulkDecisions, humanDecisions, items } = (await member.get("/metrics")).body;
  expect([bulkDecisions, humanDecisions]).toEqual([20, 40]);
  const listed = await member.idsAt(`/escalations?${new URLSearchParams(items.bulkDecisions)}`);
  expect(listed.toSorted()).toEqual(ids.toSorted());
});
