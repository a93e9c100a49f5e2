import { expect, test } from "vitest";
import { setAvailability } from "@/lib/access/availability";
import { removeTeam } from "@/lib/access/teams";
import { countEscalations } from "@/lib/answering/counts";
import { reviewEscalation } from "@/lib/answering/review";
import { setFindingState } from "@/lib/findings/set-state";
import { draftRule } from "@/lib/insights/draft-rule";
import { readGroup } from "@/lib/insights/grouping/browse";
import { mergeGroups } from "@/lib/insights/grouping/regroup";
import { findPrecedent } from "@/lib/insights/precedent";
import { groupBatch } from "@/lib/insights/refresh";
import { climbDueLadders } from "@/lib/routing/ladder";
import { saveFallback } from "@/lib/routing/manage";
import { passTime, serveApi } from "../support/api";
import { groupsOf } from "../support/insights";
import { APPROVAL, APPROVE } from "../support/requests";
import { addChannel, createOffice, current, deliveriesOf, MAIL, person } from "./support";

serveApi();

const SECRET = { ...APPROVAL, labels: { desk: "payroll" } };

async function withRestriction() {
  const office = await createOffice();
  await office.rule({
    match: { labels: ["desk=payroll"] },
    owner: office.payments,
    restricted: true,
  });
  return office;
}

test("only its team and managers can read, count or answer it", async () => {
  const { agent, grace, linus, newMember } = await withRestriction();
  const { id } = await agent.raise(SECRET);
  expect((await linus.get(`/escalations/${id}`)).status).toBe(404);
  expect((await linus.attempt("answer", id, APPROVE)).status).toBe(404);
  expect(await linus.idsAt("/escalations")).toEqual([]);
  expect((await linus.get("/metrics")).body.raised).toBe(0);
  expect((await countEscalations(await current(linus))).inbox).toBe(0);
  expect(await (await newMember("manager")).idsAt("/escalations")).toEqual([id]);
  expect((await grace.perform("answer", id, APPROVE)).restricted).toBe(true);
});

test("a label restricts it even when the label is hidden as a copy", async () => {
  const { agent, linus } = await withRestriction();
  const { id } = await agent.raise({ ...SECRET, goal: "payroll", sensitive: ["/goal"] });
  expect((await linus.get(`/escalations/${id}`)).status).toBe(404);
});

test("it does not show through a similar escalation, a group or a finding", async () => {
  const { agent, member, linus, decided } = await withRestriction();
  const hidden = [];
  for (let count = 0; count < 3; count++)
    hidden.push(await decided(SECRET, { verdict: "reject", note: "Private." }));
  const open = await agent.raise(APPROVAL);
  while (await groupBatch());
  const [hiddenGroup, openGroup] = [
    (await member.read(hidden[0].id)).group,
    (await member.read(open.id)).group,
  ];
  const outsider = await current(linus);

  expect((await reviewEscalation(member.actor, open.id)).related).toHaveLength(1);
  expect((await reviewEscalation(outsider, open.id)).related).toEqual([]);
  expect(await findPrecedent(outsider, open.id)).toMatchObject({ others: 0, decisions: [] });
  await expect(readGroup(outsider, hiddenGroup)).rejects.toMatchObject({ code: "not_found" });
  await expect(mergeGroups(member.actor, hiddenGroup, openGroup)).rejects.toThrow(
    "not open to the same people",
  );
  expect(await linus.idsAt("/findings")).toEqual([]);
  await setFindingState(member.actor, { id: `repeated:${hiddenGroup}`, state: "dismissed" });
  expect(await member.idsAt("/findings?state=dismissed")).toHaveLength(1);
  expect(await linus.idsAt("/findings?state=dismissed")).toEqual([]);
});

test("a merged group's page gives no title away", async () => {
  const { agent, member, linus } = await withRestriction();
  const raised = [];
  for (const title of ["Dismiss Bob", "Let Bob go"])
    raised.push(await agent.raise({ title, labels: SECRET.labels }));
  while (await groupBatch());
  const [from, into] = await groupsOf(member, raised);
  await mergeGroups(member.actor, from, into);
  await expect(readGroup(await current(linus), from)).rejects.toMatchObject({ code: "not_found" });
});

test("it reaches no usual channel and no outsider's mailbox", async () => {
  const office = await withRestriction();
  await addChannel(office, "General");
  await addChannel(office, "Mail", MAIL);
  await setAvailability(office.linus.actor, { emailLevel: "all" });
  expect(await deliveriesOf((await office.agent.raise(SECRET)).id)).toEqual(["raised grace"]);
});

test("without its team it stays with managers, and not with the default owner", async () => {
  const { agent, member, linus, payments } = await withRestriction();
  await saveFallback(member.actor, { owner: person(linus) });
  const { id } = await agent.raise(SECRET);
  await removeTeam(member.actor, payments.id);
  await expect.poll(async () => (await member.read(id)).assignee, { timeout: 20_000 }).toBeNull();
  expect(await linus.idsAt("/escalations")).toEqual([]);
});

test("the default ladder takes it to no channel", async () => {
  const office = await withRestriction();
  const general = { type: "channel", id: await addChannel(office, "General"), afterMinutes: 1 };
  await saveFallback(office.member.actor, { ladder: [general] });
  const [hidden, open] = [await office.agent.raise(SECRET), await office.agent.raise(APPROVAL)];
  for (const seconds of [5 * 3600, 120]) {
    passTime(seconds);
    while ((await climbDueLadders()) === 0);
  }
  expect(await deliveriesOf(open.id)).toHaveLength(3);
  expect(await deliveriesOf(hidden.id)).toEqual([]);
});

test("its successor, and a standing answer drafted from it, stay restricted", async () => {
  const { agent, member, grace, linus } = await withRestriction();
  const { id } = await agent.raise(SECRET);
  expect(await agent.raise({ ...APPROVAL, supersedes: id })).toMatchObject({
    restricted: true,
    assignee: { name: "Payments" },
  });
  const { restrictedTo } = await draftRule(member.actor, id);
  await member.post("/standing-answers", { instruction: "About payroll.", restrictedTo });
  expect(await grace.idsAt("/standing-answers")).toHaveLength(1);
  expect(await linus.idsAt("/standing-answers")).toEqual([]);
});
