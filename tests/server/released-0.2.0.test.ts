import { expect, test } from "vitest";
import { setClock } from "@/lib/platform/clock";
import { restoreBackup } from "@/lib/server/backup/restore";
import stored from "../fixtures/0.2.0.json";
import { serveApi } from "../support/api";
import { clientFor, expectProblem } from "../support/client";
import { createEmptyDatabase } from "../support/database";

// Release 0.2.0 wrote this installation, and gave the replies beside it. Never make either anew.

serveApi(async ({ secret }) => {
  const url = await createEmptyDatabase();
  await restoreBackup({ url, secret, isMove: true }, "tests/fixtures/0.2.0.backup", () => {});
  setClock(new Date(stored.at));
  return { databaseUrl: url };
});

const agent = clientFor(stored.keys.agent);
const { raises } = stored;
const idIn = ({ body }) => body.id ?? body.escalation?.id ?? null;

test("what release 0.2.0 stored reads as it did", async () => {
  for (const { as, path, reply } of stored.reads) {
    // Groups and flags are worked out, and standing answers have a test of their own.
    const { group, flags, ...kept } = reply;
    if (path === "/standing-answers") continue;
    expect((await clientFor(stored.keys[as]).get(path)).body, path).toMatchObject(kept);
  }
});

test("a retry finds what was raised before the upgrade, and another ask does not", async () => {
  for (const [name, { path, id, body }] of Object.entries(raises)) {
    const reply = await agent.post(path, body);
    expect({ name, status: reply.status, id: idIn(reply) }).toEqual({ name, status: 200, id });
  }
  const { titled, approved, previews, blocker } = raises;
  for (const other of [
    { ...titled.body, title: "Order 2: 90,000 EUR" },
    { ...titled.body, title: undefined },
    { ...approved.body, title: "Now with a title" },
    { ...approved.body, action: { ...approved.body.action, context: { cwd: "/prod" } } },
    { ...previews.body, questions: [{ question: "Which layout?", options: ["Grid", "Map"] }] },
    { ...blocker.body, summary: "Something else" },
  ]) {
    expectProblem(await agent.post("/escalations", other), 409, "key_conflict");
  }
});

test("a run that began under the SDKs' numbered keys carries on", async () => {
  async function repeat({ path, body: { key, ...body } }, number, change = {}) {
    const derivedKey = { prefix: key.replace(/\/\d+$/, ""), number };
    return idIn(await agent.post(path, { ...body, ...change, derivedKey }));
  }
  const { runAsk, runTitled, runPaid, runWaiting } = raises;
  expect(await repeat(runTitled, 1)).toBe(runTitled.id);
  expect(await repeat(runAsk, 1)).toBe(runAsk.id);
  expect(await repeat(runPaid, 1)).toBe(runPaid.id);
  expect(await repeat(runWaiting, 2)).toBe(runWaiting.id);
  expect(await repeat(runTitled, 1, { title: "Order 4" })).not.toBe(runTitled.id);
  expect(await repeat(runAsk, 1, { summary: "Other facts" })).not.toBe(runAsk.id);
  expect((await agent.post("/gate", raises.runSend.body)).body.result).toBe("deny");
  expect((await agent.perform("redeem", raises.approved.id, { holder: "a" })).tool).toBe("payout");
});
