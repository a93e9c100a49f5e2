import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { saveRule } from "../support/insights";
import { callOf, gatedTeam } from "./support";

serveApi();

const ON_PROD = { tool: "run_sql", where: [{ path: "/database", op: "eq", value: "prod" }] };
const note = "Use the replica.";

async function teamThatAllowsSql(verdict = "reject") {
  const team = await gatedTeam();
  await team.set({ capabilities: { run_sql: "allow" } });
  await saveRule(team.member, { match: ON_PROD, answer: { verdict, note } });
  return team;
}

test.each(["reject", "return"])(
  "a rule to %s comes before an allowed tool, costs nothing, and gives its note",
  async (verdict) => {
    const { gate, status } = await teamThatAllowsSql(verdict);
    const call = callOf("run_sql", { database: "prod", sql: "DROP TABLE t" }, { cost: 5 });
    const [first, retry] = [await gate(call), await gate(call)];
    expect(first).toMatchObject({
      result: "escalated",
      message: expect.stringContaining(note),
      escalation: { id: retry.escalation?.id, decision: { verdict }, flags: [] },
    });
    expect((await status()).today).toMatchObject({ toolCalls: 0, cost: 0 });
    expect((await gate(callOf("run_sql", { database: "staging" }))).result).toBe("allow");
  },
);

test("where an approving rule disagrees, a person decides and the call is counted", async () => {
  const { gate, member, status } = await teamThatAllowsSql();
  await saveRule(member, { match: { ...ON_PROD, free: [] }, answer: { verdict: "approve" } });
  expect(await gate(callOf("run_sql", { database: "prod" }))).toMatchObject({
    result: "escalated",
    escalation: { status: "pending", flags: [] },
  });
  expect((await status()).today.toolCalls).toBe(1);
});

test("a rejecting rule is not escaped by letter case, extra parts or missing evidence", async () => {
  const { gate, member, set } = await teamThatAllowsSql();
  await set({ requiredEvidence: ["goal"] });
  const where = [{ path: "/rows", op: "gt", value: 100 }];
  await saveRule(member, { match: { tool: "run_sql", where }, answer: { verdict: "reject" } });
  for (const call of [
    callOf("run_sql", { database: " PROD" }),
    callOf("run_sql", { rows: "5000" }),
    callOf("Run_SQL", { database: "prod" }),
    callOf("run_sql", { database: "prod" }, { title: "Tidy", questions: ["Fine?"], colour: "red" }),
  ]) {
    expect((await gate(call)).escalation?.decision?.verdict, JSON.stringify(call)).toBe("reject");
  }
});
