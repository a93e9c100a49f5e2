import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { listSummaries } from "@/lib/escalations/list";
import { escalationsCsv, metricsCsv } from "@/lib/insights/export";
import { auditCsv } from "@/lib/records/audit";
import { eraseEscalation } from "@/lib/records/erase-one";
import { createOffice } from "../routing/support";
import { serveApi } from "../support/api";
import { decideMany, raiseMany } from "../support/insights";
import {
  ALERT,
  APPROVAL,
  APPROVE,
  BLOCKER,
  CHOOSE_EU,
  editTo,
  QUESTION,
  REJECT,
} from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

/** Each line after the header, by column name. */
function read(csv) {
  const rows = [[]];
  for (const [, cell, end] of csv.slice(1).matchAll(/("(?:[^"]|"")*"|[^",\r]*)(,|\r\n)/gy)) {
    rows.at(-1).push(cell.replace(/^"|"$/g, "").replaceAll('""', '"'));
    if (end !== ",") rows.push([]);
  }
  const [header, ...lines] = rows.slice(0, -1);
  return lines.map((line) => Object.fromEntries(header.map((name, place) => [name, line[place]])));
}

async function exportList({ actor }, query = {}) {
  let csv = "";
  for await (const part of escalationsCsv(actor, query)) csv += part;
  return csv;
}

test.each(["", "  ", "\t", "\r\n", "\u0001", "\u001f \u007f", "\u200b", "\ufeff"])(
  "a formula after %j stays text in both exports",
  async (lead) => {
    const { member, decided } = await createTeam();
    const formulas = ["=SUM(A1)", "+SUM(A1)", "-SUM(A1)", "@SUM(A1)"];
    for (const formula of formulas) {
      await decided(
        { ...APPROVAL, title: lead + formula, labels: { [lead + formula]: "x" } },
        APPROVE,
      );
    }
    const listed = read(await exportList(member));
    const byLabel = read(await metricsCsv(member.actor, { table: "overrides.byLabel" }));
    for (const formula of formulas) {
      const line = { title: `'${formula}`, labels: `'${formula}=x` };
      expect(listed).toContainEqual(expect.objectContaining(line));
      expect(byLabel).toContainEqual(expect.objectContaining({ label: line.labels }));
    }
  },
);

const exportAudit = async ({ actor }, query) => read(await text(auditCsv(actor, query)));

/** What the list, its export and the audit log's export each say of the latest decision. */
async function readLatestDecision(member) {
  const [{ decision }] = (await listSummaries(member.actor, { view: "history" })).items;
  const [line] = read(await exportList(member, { view: "history" }));
  const [entry] = await exportAudit(member, { kind: "decisions" });
  return { decision, line, entry };
}

const TWO_QUESTIONS = [...QUESTION.questions, { question: "Why?" }];

test.each([
  [APPROVAL, editTo({ order: 812, amount: 25 }), "Approve", "amount 40 → 25"],
  [APPROVAL, editTo({ amount: 40, fee: -2 }), "Approve", "order 812 → (none), fee (none) → -2"],
  [{ ...APPROVAL, suggestion: REJECT }, APPROVE, "Reject", null],
  [{ ...QUESTION, suggestion: { answers: [{ selected: ["US"] }] } }, CHOOSE_EU, "US", "EU"],
  [
    { questions: TWO_QUESTIONS, suggestion: { answers: [{}, { text: "Speed" }] } },
    { answers: [{ selected: ["EU"], text: "Paris" }, { text: "The law" }] },
    "(2) Speed",
    "(1) EU – Paris (2) The law",
  ],
  [
    { ...QUESTION, suggestion: { assumption: "It is live" } },
    { assumptionWrong: true },
    "Assumes: It is live",
    "The assumption is wrong",
  ],
  [BLOCKER, { note: "Ask the supplier" }, null, "Ask the supplier"],
  [ALERT, { verdict: "resume", limit: 500 }, null, "New limit 500"],
])(
  "lists and exports say what was suggested and decided (%#)",
  async (ask, reply, suggested, answer) => {
    const { member, decided } = await createTeam();
    await decided(ask, reply);
    const { decision, line, entry } = await readLatestDecision(member);
    expect(decision).toEqual({ suggested, answer, firstApprover: null });
    const cells = { suggested: suggested ?? "", answer: answer ?? "" };
    expect([line, entry]).toMatchObject([cells, cells]);
  },
);

test("an edit by two people is exported as approved, masked, and not after it is erased", async () => {
  const { agent, member, newMember } = await createTeam();
  await member.patch("/organization", { twoPerson: ["refund"] });
  const grace = await newMember("operator", "Grace");
  const { id } = await agent.raise(APPROVAL);
  const edit = editTo({ order: 812, amount: 25, password: "correct horse" });
  const { twoPerson } = await grace.perform("answer", id, edit);
  await member.perform("answer", id, { ...editTo(twoPerson.first.arguments), note: "Half" });

  const said = await readLatestDecision(member);
  const cells = { verdict: "edit", firstApprover: "Grace", note: "Half" };
  expect(said).toMatchObject({
    decision: { firstApprover: "Grace" },
    line: { ...cells, decidedBy: "Ada" },
    entry: { ...cells, actorName: "Ada" },
  });
  for (const { approvedArguments } of [said.line, said.entry]) {
    expect(JSON.parse(approvedArguments)).toEqual(twoPerson.first.arguments);
  }
  expect(JSON.stringify(said)).not.toContain("correct horse");

  await eraseEscalation(member.actor, id, { extent: "everything" });
  const blank = { verdict: "edit", suggested: "", answer: "", approvedArguments: "", note: "" };
  expect(await readLatestDecision(member)).toMatchObject({
    decision: null,
    line: { ...blank, erased: "everything" },
    entry: blank,
  });
});

test("a rejected call has no approved arguments", async () => {
  const { member, decided } = await createTeam();
  await decided(APPROVAL, APPROVE);
  await decided(APPROVAL, REJECT);
  expect(read(await exportList(member)).map(({ approvedArguments }) => approvedArguments)).toEqual([
    "",
    '{"order":812,"amount":40}',
  ]);
});

test("a restricted decision is listed, exported and counted only for those who may see it", async () => {
  const { member, linus: outsider, payments, rule, decided } = await createOffice();
  await rule({ match: { tools: ["refund"] }, owner: payments, restricted: true });
  await decided(APPROVAL, { ...editTo({ amount: 25 }), feedback: ["could_have_acted"] });
  await decided(APPROVAL, { ...APPROVE, feedback: ["could_have_acted"] });
  const countSeen = async (reader) => ({
    listed: (await listSummaries(reader.actor, {})).items.length,
    exported: read(await exportList(reader)).length,
    isFlagged: (await reader.get("/metrics")).body.overview.flags[2].count > 0,
  });
  expect(await countSeen(member)).toEqual({ listed: 2, exported: 2, isFlagged: true });
  expect(await countSeen(outsider)).toEqual({ listed: 0, exported: 0, isFlagged: false });
});

test("an empty export has the header of a full one", async () => {
  const { member, decided } = await createTeam();
  const exportAll = () =>
    Promise.all([
      exportList(member),
      text(auditCsv(member.actor, { kind: "decisions" })),
      metricsCsv(member.actor, { table: "overrides.byTool" }),
    ]);
  const empty = await exportAll();
  await decided(APPROVAL, REJECT);
  expect(empty).toEqual((await exportAll()).map((csv) => csv.match(/^.*\r\n/)[0]));
  expect(empty[2]).toMatch(/^\ufeff"label","overridden","of","rate","ways\./);
});

test("commas, quotes and other scripts survive", async () => {
  const { agent, member } = await createTeam();
  const title = 'Größe, "請求書" <b>';
  await agent.raise({ title });
  expect(read(await exportList(member))).toMatchObject([{ title, status: "pending" }]);
});

test("the API and both exports give the same override rate", async () => {
  const team = await createTeam();
  const { member } = team;
  await decideMany(team, 4, () => APPROVAL, APPROVE);
  await decideMany(team, 3, () => APPROVAL, REJECT);
  await team.decided(APPROVAL, { verdict: "return", note: "Which order?" });
  expect((await member.get("/metrics")).body.override).toEqual({
    overridden: 3,
    of: 7,
    rate: 3 / 7,
  });
  expect(read(await metricsCsv(member.actor, {}))).toMatchObject([
    { "override.overridden": "3", "override.of": "7", "override.rate": String(3 / 7) },
    { period: "previous", "override.of": "0", "override.rate": "" },
  ]);
  const lines = read(await exportList(member, { only: "suggested" }));
  expect(lines).toHaveLength(7);
  expect(lines.filter(({ overridden }) => overridden === "true")).toHaveLength(3);
});

test("a list longer than a page has each escalation once, under one header", async () => {
  const { agent, member } = await createTeam();
  for (let round = 0; round < 11; round += 1) await raiseMany(agent, 91, BLOCKER);
  const ids = read(await exportList(member)).map(({ id }) => id);
  expect([ids.length, new Set(ids).size]).toEqual([1001, 1001]);
});
