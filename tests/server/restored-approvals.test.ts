import { expect, test } from "vitest";
import { restoreBackup } from "@/lib/server/backup/restore";
import stored from "../fixtures/0.2.0.json";
import { serveApi, untilWaiting } from "../support/api";
import { clientFor, expectProblem } from "../support/client";
import { createEmptyDatabase } from "../support/database";

const progress: string[] = [];

serveApi(async ({ secret }) => {
  const url = await createEmptyDatabase();
  await restoreBackup({ url, secret }, "tests/fixtures/0.2.0.backup", (line) =>
    progress.push(line),
  );
  return { databaseUrl: url };
});

const [agent, linus] = [clientFor(stored.keys.agent), clientFor(stored.keys.linus)];
const { approved, paid, refund0, runWaiting } = stored.raises;
const redeem = (id) => agent.attempt("redeem", id, { holder: "after the restore" });

test("an approval that was unused in the backup waits until a person confirms it", async () => {
  const held = await linus.idsAt("/escalations?view=on_hold");
  expect(held).toEqual(expect.arrayContaining([approved.id, refund0.id]));
  expect(held).not.toContain(paid.id);
  expect(progress.at(-1)).toContain(`${held.length} unused approvals`);

  expectProblem(await redeem(approved.id), 409, "approval_held");
  expect((await agent.read(approved.id)).message).toContain("Do not run it");
  expect(await agent.idsAt("/outcomes")).not.toContain(approved.id);
  expectProblem(await agent.attempt("confirm", approved.id, { ran: false }), 403, "forbidden");

  const waiting = agent.get(`/escalations/${approved.id}?wait=50`);
  await untilWaiting(`escalation:${approved.id}`);
  await linus.perform("confirm", approved.id, { ran: false });
  expect((await waiting).body.restoredAt).toBeNull();
  expect(await agent.idsAt("/outcomes")).toContain(approved.id);
  expect((await redeem(approved.id)).status).toBe(200);
});

test("one that already ran is used up, and a colleague cannot then release it", async () => {
  await linus.perform("confirm", refund0.id, { ran: true });
  await linus.perform("confirm", refund0.id, { ran: true });
  expectProblem(await linus.attempt("confirm", refund0.id, { ran: false }), 409, "conflict");
  expectProblem(await redeem(refund0.id), 409, "already_redeemed");
});

test("one that was pending is marked, and approving it is confirmation enough", async () => {
  expect((await linus.read(runWaiting.id)).restoredAt).not.toBeNull();
  await linus.perform("answer", runWaiting.id, { verdict: "approve" });
  expect((await redeem(runWaiting.id)).status).toBe(200);
});
