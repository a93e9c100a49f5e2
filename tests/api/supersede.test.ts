import { expect, test } from "vitest";
import { serveApi, untilWaiting } from "../support/api";
import { atOnce, expectProblem, tally } from "../support/client";
import { ALERT, APPROVAL, APPROVE, approvalOf, QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

const FIRST = { ...APPROVAL, key: "k" };
const SECOND = { ...approvalOf({ amount: 25 }), key: "k" };

test("withdraws a pending escalation, wakes its waiter and moves its key", async () => {
  const { agent } = await createTeam();
  const old = await agent.raise(FIRST);
  const woken = agent.get(`/escalations/${old.id}?wait=55`);
  await untilWaiting(`escalation:${old.id}`);
  const { status, body } = await agent.post("/escalations", { ...SECOND, supersedes: old.id });
  expect([status, body.supersedes]).toEqual([201, old.id]);
  expect((await woken).body).toMatchObject({ status: "withdrawn", supersededBy: body.id });
  expect((await agent.raise(SECOND)).id).toBe(body.id);
  expectProblem(await agent.post("/escalations", FIRST), 409, "key_conflict");
});

test("comes before replay, voids an approval and takes it out of the outcomes", async () => {
  const { agent, decided } = await createTeam();
  const { id } = await decided(FIRST, APPROVE);
  expect((await agent.raise({ ...FIRST, supersedes: id })).status).toBe("pending");
  expectProblem(await agent.attempt("redeem", id, { holder: "one" }), 409, "approval_void");
  expect(await agent.idsAt("/outcomes")).toEqual([]);
});

test("a successor without a key inherits the old one", async () => {
  const { agent } = await createTeam();
  const old = await agent.raise(FIRST);
  const { id } = await agent.raise({ action: SECOND.action, supersedes: old.id });
  expect((await agent.raise(SECOND)).id).toBe(id);
});

test("sent many times at once it makes one successor, and allows no other", async () => {
  const { agent } = await createTeam();
  const { id: supersedes } = await agent.raise(FIRST);
  const replies = await atOnce(20, () => agent.post("/escalations", { ...SECOND, supersedes }));
  expect(tally(replies)).toEqual({ 200: 19, 201: 1 });
  expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
  expectProblem(
    await agent.post("/escalations", { ...QUESTION, supersedes }),
    409,
    "already_superseded",
  );
});

test.each([
  [undefined, 409],
  ["succeeded", 409],
  ["stale", 409],
  ["failed", 201],
])("a redeemed approval with the result %s gives %i", async (status, expected) => {
  const { agent, decided } = await createTeam();
  const { id } = await decided(FIRST, APPROVE);
  await agent.perform("redeem", id, { holder: "one" });
  if (status) await agent.perform("result", id, { status, holder: "one" });
  const reply = await agent.post("/escalations", { ...FIRST, supersedes: id });
  expect([reply.status, reply.body.code]).toEqual([
    expected,
    expected === 409 ? "already_redeemed" : undefined,
  ]);
});

test("a successor that cannot be raised leaves the old one as it was", async () => {
  const { agent } = await createTeam();
  await agent.raise(FIRST);
  await agent.raise(ALERT);
  const old = await agent.raise(QUESTION);
  expectProblem(
    await agent.post("/escalations", { ...SECOND, supersedes: old.id }),
    409,
    "key_conflict",
  );
  expectProblem(
    await agent.post("/escalations", { ...ALERT, supersedes: old.id }),
    409,
    "conflict",
  );
  expect(await agent.read(old.id)).toEqual(old);
});
