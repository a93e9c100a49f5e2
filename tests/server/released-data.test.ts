import { expect, test } from "vitest";
import { checkPassword } from "@/lib/access/check-password";
import { setClock } from "@/lib/platform/clock";
import { restoreBackup } from "@/lib/server/backup/restore";
import stored from "../fixtures/0.1.0.json";
import { serveApi } from "../support/api";
import { clientFor } from "../support/client";
import { createEmptyDatabase } from "../support/database";

// Release 0.1.0 wrote this installation, and gave the replies beside it. Never make either anew:
// they show that every later migration keeps what users stored.

serveApi(async ({ secret }) => {
  const url = await createEmptyDatabase();
  await restoreBackup({ url, secret, isMove: true }, "tests/fixtures/0.1.0.backup", () => {});
  setClock(new Date(stored.at));
  return { databaseUrl: url };
});

const agent = clientFor(stored.keys.agent);

test("what release 0.1.0 stored reads as it did, and can be carried on with", async () => {
  for (const { as, path, reply } of stored.reads) {
    await expect
      .poll(async () => (await clientFor(stored.keys[as]).get(path)).body, { timeout: 10_000 })
      .toMatchObject(reply);
  }
  for (const { id, body } of stored.raises) {
    expect(await agent.post("/escalations", body)).toMatchObject({ status: 200, body: { id } });
  }
  expect((await checkPassword("ada@example.com", "correct horse battery")).name).toBe("Ada");
  expect(await clientFor(stored.keys.member).idsAt("/escalations?q=region")).toHaveLength(3);

  const [approved, spent] = stored.raises;
  expect((await agent.attempt("redeem", approved.id, { holder: "new" })).text).toContain(
    '{"order":2512292042121000001,"amount":0.10,"password":"hunter2hunter2"}',
  );
  expect((await agent.attempt("redeem", spent.id, { holder: "new" })).body.code).toBe(
    "already_redeemed",
  );
});
