import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { APPROVAL, APPROVE, CHOOSE_EU, editTo, QUESTION, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test("while pending, says to tell the user and end the turn", async () => {
  const { agent } = await createTeam();
  expect((await agent.raise(QUESTION)).message).toMatch(
    /Which region\?.*Tell the user.*end your turn/s,
  );
});

test("afterwards states the question, the answer, its author, and what to re-check", async () => {
  const { decided } = await createTeam();
  const { message } = await decided(
    { ...QUESTION, preconditions: ["The order is open"] },
    CHOOSE_EU,
  );
  expect(message).toMatch(/Ada.*Which region\?.*EU.*settled.*Do not ask.*re-check.*order is open/s);
});

test("an approval says to redeem it and run it once, until it is redeemed", async () => {
  const { agent, decided } = await createTeam();
  const { id, message } = await decided(APPROVAL, APPROVE);
  expect(message).toMatch(/Ada approved.*refund.*redeem.*run the call once/s);
  await agent.perform("redeem", id, { holder: "one" });
  expect((await agent.read(id)).message).toMatch(/may have run. Do not run it again/);
  const done = await agent.perform("result", id, { status: "succeeded" });
  expect(done.message).toContain("already ran and succeeded");
});

test("an edit says that the new arguments replace the old", async () => {
  const { decided } = await createTeam();
  const { message } = await decided(APPROVAL, editTo({ order: 812, amount: 25 }));
  expect(message).toMatch(/replace the old.*\{"order":812,"amount":25\}/);
  expect(message).not.toContain('"amount":40');
});

test("a rejection says not to run or retry the call", async () => {
  const { decided } = await createTeam();
  const { message } = await decided(APPROVAL, REJECT);
  expect(message).toMatch(/Ada rejected.*Do not run it.*do not retry/s);
  expect(message).not.toContain("redeem");
});

test("a return says what is missing and how to ask again, and settles nothing", async () => {
  const { decided } = await createTeam();
  const { id, message } = await decided(APPROVAL, { verdict: "return", note: "Give the total" });
  expect(message).toContain("Give the total");
  expect(message).toContain(`supersedes: "${id}"`);
  expect(message).not.toContain("settled");
});

test("a wrong assumption is named", async () => {
  const { decided } = await createTeam();
  const request = { ...QUESTION, suggestion: { ...CHOOSE_EU, assumption: "Paris is in France" } };
  const { message } = await decided(request, { assumptionWrong: true });
  expect(message).toContain("assumption is wrong: Paris is in France");
});
