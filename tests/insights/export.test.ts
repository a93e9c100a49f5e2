import { expect, test } from "vitest";
import { escalationsCsv, metricsCsv } from "@/lib/insights/export";
import { serveApi } from "../support/api";
import { decideMany, raiseMany } from "../support/insights";
import { APPROVAL, APPROVE, BLOCKER, REJECT } from "../support/requests";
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
