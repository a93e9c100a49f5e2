import fc from "fast-check";
import pg from "pg";
import { expect, test } from "vitest";
import { Ids } from "@/lib/insights/ledger/dictionaries";
import { config } from "@/lib/platform/config";
import { serveApi } from "../support/api";
import { QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test("ids keep the codes that they were given, even those that end alike", () => {
  const alike = fc.uuid().map((id) => `${id.slice(0, -8)}00000000`);
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.uuid(), alike), { maxLength: 400, size: "max" }), (given) => {
      const ids = new Ids();
      const distinct = [...new Set(given)];
      for (const id of [...given, ...given]) ids.add(id);
      expect(distinct.map((id) => ids.find(id))).toEqual([...distinct.keys()]);
      expect(distinct.map((_id, code) => ids.at(code))).toEqual(distinct);
      expect(ids.find("01234567-89ab-7def-8123-456789abcdef")).toBe(-1);
    }),
    { seed: 10, numRuns: 30 },
  );
});

test("a change that another process commits late is counted as soon as it commits", async () => {
  const { agent, member } = await createTeam();
  const counted = async () => (await member.get("/metrics")).body;
  const { id } = await agent.raise(QUESTION);
  await expect.poll(async () => (await agent.get(`/escalations/${id}`)).body.group).toBeTruthy();

  const other = new pg.Client(config().databaseUrl);
  await other.connect();
  await other.query("BEGIN");
  await other.query(
    `UPDATE "Escalation" SET status = 'expired', "closedAt" = "createdAt" WHERE id = $1`,
    [id],
  );
  // Later transactions come and go while that one stays open.
  await agent.raise({ ...QUESTION, title: "Another" });
  expect(await counted()).toMatchObject({ raised: 2, pending: 2, expired: 0 });
  expect(await counted()).toMatchObject({ raised: 2, pending: 2, expired: 0 });
  await other.query("COMMIT");
  await other.end();
  expect(await counted()).toMatchObject({ raised: 2, pending: 1, expired: 1 });
});
