import { expect, test } from "vitest";
import { expireDueEscalations } from "@/lib/escalations/expire";
import { inSeconds, passTime, serveApi, untilWaiting } from "../support/api";
import { atOnce, expectInvalid, expectProblem, tally } from "../support/client";
import { APPROVAL, APPROVE, CHOOSE_EU, QUESTION } from "../support/requests";
import { historyOf } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

test("a deadline wakes the agent by itself, and is no approval", async () => {
  const { agent } = await createTeam();
  const { id } = await agent.raise({ ...APPROVAL, expiresAt: inSeconds(600) });
  const woken = agent.get("/outcomes?wait=55");
  await untilWaiting(`outcomes:${agent.actor.id}`);
  // Any new deadline makes the timer look again, and find the first one moments away.
  passTime(599.5);
  await agent.raise({ ...QUESTION, expiresAt: inSeconds(3600) });
  const message = expect.stringContaining("not an answer or an approval");
  expect((await woken).body.items).toMatchObject([
    { id, status: "expired", decision: null, message },
  ]);
  expectProblem(await agent.attempt("redeem", id, { holder: "one" }), 409, "not_approved");
});

test("an answer after the deadline is refused even before the timer fires", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise({ ...APPROVAL, expiresAt: inSeconds(600) });
  const woken = agent.get(`/escalations/${id}?wait=55`);
  await untilWaiting(`escalation:${id}`);
  passTime(601);
  const replies = await atOnce(5, () => member.attempt("answer", id, APPROVE));
  expect(tally(replies)).toEqual({ 409: 5 });
  expect((await woken).body.status).toBe("expired");
  expect(await historyOf(id)).toEqual([
    "raised by billing-bot",
    "expired by Holdpoint",
    "delivered by billing-bot",
  ]);
});

test("nothing expires without a deadline, or once decided", async () => {
  const { agent, decided } = await createTeam();
  const open = await agent.raise(QUESTION);
  const closed = await decided({ ...QUESTION, expiresAt: inSeconds(600) }, CHOOSE_EU);
  passTime(10 * 365 * 24 * 3600);
  await expireDueEscalations();
  expect((await agent.read(open.id)).status).toBe("pending");
  expect((await agent.read(closed.id)).status).toBe("decided");
});

test.each([
  "2099-01-01T12:00:00Z",
  "2099-01-01T17:30:00+05:30",
  "2099-01-01 13:00:00+0100",
  "2099-01-01t04:00:00.000-08:00",
])("reads %s as the same instant", async (expiresAt) => {
  const { agent } = await createTeam();
  expect((await agent.raise({ ...QUESTION, expiresAt })).expiresAt).toBe(
    "2099-01-01T12:00:00.000Z",
  );
});

test.each([
  ["2099-01-01T12:00:00", "with an offset"],
  ["2099-01-01", "with an offset"],
  ["2099-02-30T12:00:00Z", "with an offset"],
  ["2001-01-01T12:00:00Z", "Expected a time after"],
])("refuses the deadline %s", async (expiresAt, words) => {
  const { agent } = await createTeam();
  expectInvalid(await agent.post("/escalations", { ...QUESTION, expiresAt }), "expiresAt", words);
});

test("a retry after the deadline learns of the expiry", async () => {
  const { agent } = await createTeam();
  const request = { ...QUESTION, key: "k", expiresAt: inSeconds(600) };
  const { id } = await agent.raise(request);
  passTime(601);
  expect(await agent.raise(request)).toMatchObject({ id, status: "expired" });
});
