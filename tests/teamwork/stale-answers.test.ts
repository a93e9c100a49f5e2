import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { expectProblem } from "../support/client";
import { APPROVAL, APPROVE, editTo, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

async function createPair(twoPerson: string[] = []) {
  const team = await createTeam();
  await team.member.patch("/organization", { twoPerson });
  const grace = await team.newMember("operator", "Grace");
  return { ...team, grace, ...(await team.agent.raise(APPROVAL)), agent: team.agent };
}

test("an answer made before a colleague's note is refused, alone or in bulk", async () => {
  const { member, grace, id, version } = await createPair();
  await grace.perform("note", id, { note: "Do not refund" });
  const refused = await member.attempt("answer", id, { ...APPROVE, version });
  expectProblem(refused, 409, "stale");
  const bulk = { ids: [id], answer: APPROVE, versions: { [id]: version } };
  expect((await member.post("/answers", bulk)).body.items[0].problem.code).toBe("stale");
  const latest = { ...APPROVE, version: refused.body.escalation.version };
  expect((await member.perform("answer", id, latest)).status).toBe("decided");
});

test("a claim or a plain first approval leaves the version as it is, and an edit does not", async () => {
  const plain = await createPair(["refund"]);
  await plain.grace.perform("claim", plain.id);
  await plain.grace.perform("answer", plain.id, APPROVE);
  const second = { ...APPROVE, version: plain.version };
  expect((await plain.member.perform("answer", plain.id, second)).status).toBe("decided");

  const { member, grace, id, version } = await createPair(["refund"]);
  await grace.perform("answer", id, editTo({ order: 812, amount: 50_000 }));
  expectProblem(await member.attempt("answer", id, { ...APPROVE, version }), 409, "stale");
});

test("a rejection keeps the first approver's edit and note on record", async () => {
  const { member, grace, id } = await createPair(["refund"]);
  await grace.perform("answer", id, { ...editTo({ amount: 20 }), note: "Half is fair" });
  const { twoPerson, decision } = await member.perform("answer", id, REJECT);
  expect(decision).toMatchObject({ verdict: "reject", arguments: null });
  expect(twoPerson.first).toMatchObject({ arguments: { amount: 20 }, note: "Half is fair" });
});
