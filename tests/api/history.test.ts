import { expect, test } from "vitest";
import { reviewEscalation } from "@/lib/answering/review";
import { insertRow } from "@/lib/escalations/store/insert";
import { finishBackgroundWork } from "@/lib/platform/background";
import { draftRow } from "@/lib/raising/draft";
import { readRequest } from "@/lib/raising/read-request";
import { markOpened } from "@/lib/teamwork/presence";
import { serveApi } from "../support/api";
import { atOnce, tally } from "../support/client";
import { ALERT, APPROVAL, APPROVE, BLOCKER } from "../support/requests";
import { everythingStored, historyOf } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

test("every change leaves one entry, and a repeated request none", async () => {
  const { agent, member } = await createTeam();
  const request = { ...APPROVAL, key: "k" };
  const [{ id }] = await atOnce(2, () => agent.raise(request));
  await atOnce(2, () => markOpened(member.actor, id));
  await member.perform("answer", id, APPROVE);
  await atOnce(2, () => agent.read(id));
  await finishBackgroundWork();
  await atOnce(2, () => agent.perform("redeem", id, { holder: "one" }));
  await atOnce(2, () => agent.perform("result", id, { status: "failed" }));
  await atOnce(2, () => agent.perform("ack", id));
  const [successor] = await atOnce(2, () => agent.raise({ ...request, supersedes: id }));
  await atOnce(2, () => agent.perform("withdraw", successor.id));

  const byAgent = (...events) => events.map((event) => `${event} by billing-bot`);
  expect(await historyOf(id)).toEqual([
    ...byAgent("raised"),
    "opened by Ada",
    "decided by Ada",
    ...byAgent("delivered", "redeemed", "failed", "acknowledged", "superseded"),
  ]);
  expect(await historyOf(successor.id)).toEqual(byAgent("raised", "withdrawn"));
});

test("the timeline shows only an alert's latest recurrences", async () => {
  const { agent, member } = await createTeam();
  for (let used = 0; used < 8; used++)
    await agent.raise({ alert: { ...ALERT.alert, details: used } });
  const { id } = await agent.raise(ALERT);
  const { timeline } = await reviewEscalation(member.actor, id);
  expect(timeline.map(({ event }) => event)).toEqual(["raised", ...Array(5).fill("recurred")]);
  expect(timeline[1].detail.text).toBe('{"details":4}');
});

test("GET and HEAD change nothing, and HEAD does not even mark as delivered", async () => {
  const { agent, member, decided } = await createTeam();
  const pending = await agent.raise(APPROVAL);
  const { id } = await decided(APPROVAL, APPROVE);
  // A key's last use is noted by any request.
  const before = await everythingStored(["ApiKey"]);

  for (const path of ["/escalations", `/escalations/${pending.id}`, `/escalations/${id}`]) {
    expect(
      tally(await Promise.all([member.get(path), member.head(path), agent.head(path)])),
    ).toEqual({ 200: 3 });
  }
  expect(await agent.head("/outcomes")).toMatchObject({ status: 200, text: "" });
  await agent.read(pending.id);
  await reviewEscalation(member.actor, pending.id);
  const asLinks = [
    member.get(`/escalations/${pending.id}/answer?verdict=approve`),
    member.head(`/escalations/${pending.id}/answer?verdict=approve`),
    agent.get(`/escalations/${pending.id}/withdraw`),
    agent.get(`/escalations/${id}/ack`),
    agent.get(`/escalations/${id}/redeem?holder=one`),
  ];
  expect(tally(await Promise.all(asLinks))).toEqual({ 404: 5 });
  expect(await everythingStored(["ApiKey"])).toBe(before);
});

test("a row that the database refuses does not fail those in its statement", async () => {
  const { agent } = await createTeam();
  const good = () => draftRow(agent.actor, readRequest(BLOCKER));
  const rows = [good(), { ...good(), status: "decided" }, good()];
  const settled = await Promise.allSettled(rows.map((row) => insertRow({ row, outbox: [] })));
  expect(settled.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(await agent.idsAt("/escalations")).toEqual([rows[2].id, rows[0].id]);
  expect(await historyOf(rows[1].id)).toEqual([]);
});
