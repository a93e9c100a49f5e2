import { expect, test } from "vitest";
import { countEscalations } from "@/lib/answering/counts";
import { listSummaries } from "@/lib/escalations/list";
import { setClock } from "@/lib/platform/clock";
import { passTime, serveApi } from "../support/api";
import { atOnce, expectInvalid } from "../support/client";
import { APPROVAL, APPROVE, BLOCKER, QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

async function pagesOf(client, path) {
  const pages = [];
  let cursor = "";
  do {
    const { items, next } = (await client.get(`${path}&cursor=${cursor}`)).body;
    pages.push(items.map(({ id }) => id));
    cursor = next;
  } while (cursor);
  return pages;
}

test("filters narrow the list, which is newest first", async () => {
  const { agent, member, newAgent, decided } = await createTeam();
  setClock(new Date("2030-01-01T09:00:00Z"));
  const question = (await agent.raise({ ...QUESTION, urgency: "high" })).id;
  setClock(new Date("2030-01-01T11:00:00Z"));
  const approval = (await decided({ ...APPROVAL, title: "Give 100% back" }, APPROVE)).id;
  const blocker = (await (await newAgent("other-bot")).raise(BLOCKER)).id;
  const expected = {
    "": [blocker, approval, question],
    "status=pending": [blocker, question],
    "status=pending&agent=billing-bot": [question],
    "agent=nobody": [],
    "kind=approval": [approval],
    "urgency=high": [question],
    "q=TOTAL+invoice": [blocker],
    "q=refund": [approval],
    "q=%25": [approval],
    "from=2030-01-01T10:00:00Z": [blocker, approval],
    "from=2030-01-01T15:30:00%2B05:30": [blocker, approval],
    "from=2030-01-01T15:30:00+05:30": [blocker, approval],
    "to=2030-01-01T02:00:00-08:00": [question],
  };
  for (const [filter, ids] of Object.entries(expected)) {
    expect(await member.idsAt(`/escalations?${filter}`), filter).toEqual(ids);
  }
});

test("the inbox is most urgent and then oldest first, across pages", async () => {
  const { agent, member } = await createTeam();
  const ids = [];
  for (const urgency of ["low", "normal", "high", "normal", "high"]) {
    ids.push((await agent.raise({ ...BLOCKER, urgency })).id);
  }
  const pages = await pagesOf(member, "/escalations?view=inbox&limit=2");
  expect(pages).toEqual([[ids[2], ids[4]], [ids[1], ids[3]], [ids[0]]]);
});

test("the history is latest closed first, and the badges agree with the lists", async () => {
  const { agent, member, decided } = await createTeam();
  const early = await agent.raise(QUESTION);
  await agent.raise(BLOCKER);
  const late = await decided(APPROVAL, APPROVE);
  passTime(1);
  await agent.perform("withdraw", early.id);
  expect(await pagesOf(member, "/escalations?view=history&limit=1")).toEqual([
    [early.id],
    [late.id],
  ]);
  expect(await countEscalations(member.actor)).toEqual({
    role: "admin",
    agents: [{ name: "billing-bot", pending: 1 }],
    held: {},
    inbox: 1,
    snoozed: 0,
    not_picked_up: 1,
    outcome_unknown: 0,
    on_hold: 0,
    everRaised: true,
    assigned: { me: 0, my_teams: 0, nobody: 1 },
    channels: { any: false, failing: [] },
  });
  expect((await listSummaries(member.actor, { view: "inbox" })).items).toMatchObject([BLOCKER]);
});

test("pages hold 50 by default, and miss and repeat nothing", async () => {
  const { agent, member } = await createTeam();
  const raised = await atOnce(100, () => agent.raise(BLOCKER));
  const pages = await pagesOf(member, "/escalations?status=pending");
  expect(pages.map(({ length }) => length)).toEqual([50, 50]);
  expect(pages.flat().toSorted()).toEqual(raised.map(({ id }) => id).toSorted());
});

test("a page of very large items ends early and carries on", async () => {
  const { agent, member } = await createTeam();
  await atOnce(11, () => agent.raise({ ...BLOCKER, summary: "word ".repeat(200_000) }));
  expect((await pagesOf(member, "/escalations?limit=200")).map(({ length }) => length)).toEqual([
    9, 2,
  ]);
});

test("lists leave out the trigger, the attempts and the run's state", async () => {
  const { agent } = await createTeam();
  const evidence = { trigger: { content: 1 }, attempts: [{ tool: "look" }] };
  const whole = await agent.raise({ ...BLOCKER, ...evidence, run: { id: "run", state: 1 } });
  const { trigger, attempts, ...rest } = whole;
  expect((await agent.get("/escalations")).body).toEqual({
    items: [{ ...rest, run: { id: "run" } }],
    next: null,
  });
});

test.each([
  ["limit=201", "limit"],
  ["limit=0", "limit"],
  ["cursor=nonsense", "cursor"],
  ["status=open", "status"],
  ["from=2030-01-01T10:00:00", "from"],
  ["colour=red", ""],
])("refuses %s", async (filter, path) => {
  const { member } = await createTeam();
  expectInvalid(await member.get(`/escalations?${filter}`), path);
});
