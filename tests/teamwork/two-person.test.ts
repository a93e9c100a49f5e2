import fc from "fast-check";
import { expect, test } from "vitest";
import { readSideBySide } from "@/lib/answering/bulk";
import { reviewEscalation } from "@/lib/answering/review";
import { eraseEscalation } from "@/lib/records/erase-one";
import { serveApi } from "../support/api";
import { atOnce, expectProblem } from "../support/client";
import { APPROVAL, APPROVE, approvalOf, editTo, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

async function guardedTeam() {
  const team = await createTeam();
  await team.member.patch("/organization", { twoPerson: ["Refund"] });
  return { ...team, ada: team.member, grace: await team.newMember("operator", "Grace") };
}

test("one approval decides nothing, however often it is sent, and a second person's does", async () => {
  const { agent, ada, grace } = await guardedTeam();
  const { id } = await agent.raise(APPROVAL);
  await atOnce(10, () => ada.attempt("answer", id, { ...APPROVE, note: "Fine by me." }));
  expect(await agent.read(id)).toMatchObject({
    status: "pending",
    twoPerson: { first: { by: "Ada" } },
  });
  expectProblem(await ada.attempt("answer", id, APPROVE), 409, "already_approved");
  expectProblem(await agent.attempt("redeem", id, { holder: "a" }), 409, "not_approved");
  expect(
    (await grace.perform("answer", id, { ...APPROVE, note: "And me." })).decision,
  ).toMatchObject({
    verdict: "approve",
    note: "Fine by me.\n\nAnd me.",
    by: { name: "Grace" },
  });
});

test("neither a standing answer nor an allowed capability gets around it", async () => {
  const { agent, ada } = await guardedTeam();
  await ada.post("/standing-answers", { match: { tool: "refund", free: ["*"] }, answer: APPROVE });
  await ada.patch("/agents/billing-bot", { capabilities: { refund: "allow" } });
  const { result, escalation } = (await agent.post("/gate", { ...APPROVAL, key: "a" })).body;
  expect([result, escalation.status]).toEqual(["escalated", "pending"]);
});

test("an edit that holds a secret is seconded as it is shown, and reaches the agent whole", async () => {
  const { agent, ada, grace } = await guardedTeam();
  const { id } = await agent.raise(approvalOf({ amount: 40, password: "the old password" }));
  const edited = { amount: 5, password: "a new password" };
  const shown = (await ada.perform("answer", id, editTo(edited))).twoPerson.first.arguments;
  expect(shown.password).toContain("hidden");
  await grace.perform("answer", id, editTo(shown));
  expect((await agent.perform("redeem", id, { holder: "a" })).arguments).toEqual(edited);
});

test("it is approved exactly when two different people in a row approve the same arguments", async () => {
  const { agent, ada, grace } = await guardedTeam();
  const vote = fc.record({
    who: fc.constantFrom(0, 1),
    amount: fc.constantFrom(40, 40, 5, 7, null),
  });
  const property = fc.asyncProperty(
    fc.array(vote, { minLength: 1, maxLength: 6 }),
    async (votes) => {
      const { id } = await agent.raise(approvalOf({ amount: 40 }));
      let before: (typeof votes)[number] | undefined;
      for (const { who, amount } of votes) {
        const body = amount === null ? REJECT : amount === 40 ? APPROVE : editTo({ amount });
        await [ada, grace][who].attempt("answer", id, body);
        const isAgreed = before?.amount === amount && before.who !== who;
        const redeemed = await agent.attempt("redeem", id, { holder: "a" });
        expect(redeemed.body.arguments).toEqual(isAgreed ? { amount } : undefined);
        expect((await agent.read(id)).status).toBe(
          isAgreed || amount === null ? "decided" : "pending",
        );
        if (isAgreed || amount === null) return;
        before = { who, amount };
      }
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 40 });
});

test("a bulk approval never undoes a colleague's edit", async () => {
  const { agent, ada, grace } = await guardedTeam();
  const { id } = await agent.raise(approvalOf({ amount: 5000 }));
  await grace.perform("answer", id, editTo({ amount: 50 }));
  const { items } = (await ada.post("/answers", { ids: [id], answer: APPROVE })).body;
  expect(items[0].problem.detail).toContain("Grace changed");
  expect((await ada.read(id)).twoPerson.first).toMatchObject({
    by: "Grace",
    arguments: { amount: 50 },
  });
});

test("a first approver's edit and note stay in sight, in bulk, after a change of policy and when replaced", async () => {
  const { agent, ada, grace } = await guardedTeam();
  const { id } = await agent.raise(approvalOf({ amount: 500 }));
  await grace.perform("answer", id, { ...editTo({ amount: 250 }), note: "Half is fair" });
  expect((await readSideBySide(ada.actor, id))[0].warnings).toContain("Grace: Half is fair");
  await ada.patch("/organization", { twoPerson: [] });
  expect((await ada.read(id)).twoPerson.first.arguments).toEqual({ amount: 250 });
  await ada.patch("/organization", { twoPerson: ["refund"] });
  await ada.perform("answer", id, APPROVE);
  expect(JSON.stringify(await reviewEscalation(ada.actor, id))).toMatch(/250.*Half is fair/);
  await grace.perform("answer", id, APPROVE);
  await eraseEscalation(ada.actor, id, { extent: "everything" });
  expect(JSON.stringify(await reviewEscalation(ada.actor, id))).not.toContain("Half is fair");
});
