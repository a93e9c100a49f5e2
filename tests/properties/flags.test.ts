import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { flagsOf } from "@/lib/escalations/flags";
import { conditionOf } from "@/lib/escalations/store/filters";
import { FEEDBACK, FLAGS, KINDS, STATUSES, VERDICTS } from "@/lib/escalations/vocabulary";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { serveApi } from "../support/api";

serveApi();

const oneOf = (values) => fc.constantFrom(...values);
const mostlyNull = (values) => fc.option(oneOf(values), { freq: 2 });
const agreed = (flag) => ({ flag, accepted: 20, judged: 20, days: 30, medianReviewMs: null });

const escalation = fc.record({
  kind: oneOf(KINDS),
  status: oneOf(STATUSES),
  test: oneOf([false, false, false, true]),
  feedback: fc.subarray([...FEEDBACK]),
  wasAllowed: fc.boolean(),
  exemption: mostlyNull([null, "doubted", "restricted_tool"]),
  verdict: mostlyNull(VERDICTS),
  overridden: mostlyNull([true, false]),
  decidedByType: mostlyNull(["user", "rule", "agent"]),
  createdAt: fc.constant("2020-01-01T00:00:00Z"),
  dueAt: oneOf(["2020-01-02T00:00:00Z", "2999-01-01T00:00:00Z"]),
  repeats: mostlyNull([{ count: 3, days: 30 }]),
  agreement: mostlyNull(["should_have_acted", "rubber_stamping"].map(agreed)),
});

test.each(FLAGS)("the filter for %s picks the escalations that show that flag", async (flag) => {
  const organization = { id: randomUUID() };
  const rows = fc
    .sample(escalation, { seed: 18, numRuns: 2000 })
    .map((row) => ({ ...row, id: randomUUID() }));
  const json = JSON.stringify(rows);
  // These stand in for the tables, so that every combination of columns can be tried.
  const picked = await db().$queryRaw`
    WITH counts AS (
      SELECT * FROM json_to_recordset(${json}::json) AS c(id uuid, repeats jsonb, agreement jsonb)
    ), "AgreedEscalation" AS (SELECT id AS "escalationId", id AS "agreementId" FROM counts),
    "Agreement" AS (SELECT id, ${organization.id}::uuid AS "organizationId", agreement AS figures FROM counts)
    SELECT e.id FROM json_populate_recordset(NULL::"Escalation", ${json}::json) e JOIN counts g USING (id)
    WHERE ${conditionOf({ flag }, { organization })}`;
  const shown = rows.filter((row) => flagsOf(row, now()).some(({ name }) => name === flag));
  const idsOf = (found) => found.map(({ id }) => id).sort();
  expect(shown).not.toEqual([]);
  expect(idsOf(picked)).toEqual(idsOf(shown));
});
