import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { serveApi } from "../support/api";
import { query } from "../support/database";
import { createTeam } from "../support/team";

serveApi();

test("a running replica keeps working after a newer release adds required columns", async () => {
  const { decided } = await createTeam();
  const ask = () =>
    decided({ question: "Ship it?", options: ["Yes", "No"] }, { answers: [{ selected: ["Yes"] }] });
  // Every pooled connection that has prepared a statement must survive the change.
  await Promise.all([ask(), ask(), ask()]);

  const { databaseUrl } = config();
  for (const table of ["Escalation", "Evidence"])
    await query(databaseUrl, `ALTER TABLE "${table}" ADD COLUMN later int NOT NULL DEFAULT 7`);

  const { id, status } = await ask();
  expect(status).toBe("decided");
  const stored = await query(
    databaseUrl,
    `SELECT e.later, v.later AS evidence FROM "Escalation" e JOIN "Evidence" v ON v."escalationId" = e.id WHERE id = '${id}'`,
  );
  expect(stored).toEqual([{ later: 7, evidence: 7 }]);
});
