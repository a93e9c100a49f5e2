import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ROLES } from "@/lib/access/roles";
import { maySee, visibleTo } from "@/lib/escalations/visibility";
import { db } from "@/lib/platform/db";
import { serveApi } from "../support/api";

serveApi();

const [organizations, agents, teams] = [0, 1, 2].map(() => [randomUUID(), randomUUID()]);
const oneOf = (values) => fc.constantFrom(...values);

const organization = fc.record({ id: oneOf(organizations) }, { noNullPrototype: true });
const actor = fc.oneof(
  fc.record({
    type: fc.constant("agent"),
    id: oneOf(agents),
    test: fc.boolean(),
    fleet: fc.boolean(),
    organization,
  }),
  fc.record({
    type: fc.constant("user"),
    role: oneOf(ROLES),
    teamIds: fc.subarray(teams),
    organization,
  }),
);

const escalation = fc.record({
  organizationId: oneOf(organizations),
  agentId: oneOf(agents),
  test: fc.boolean(),
  restrictedTo: oneOf([null, ...teams]),
  specialistId: oneOf([null, ...agents]),
  assigneeType: oneOf([null, "agent", "user", "team"]),
  assigneeId: oneOf([null, ...agents]),
});

test("a query and a check in hand agree on who may see an escalation", async () => {
  const agree = fc.asyncProperty(
    actor,
    fc.array(escalation, { minLength: 40, maxLength: 40 }),
    async (viewer, rows) => {
      const found = await db().$queryRaw`
        SELECT coalesce(${visibleTo(viewer)}, false) AS visible
        FROM json_populate_recordset(NULL::"Escalation", ${JSON.stringify(rows)}::json) e`;
      expect(found.map(({ visible }) => visible)).toEqual(rows.map((row) => maySee(viewer, row)));
    },
  );
  await fc.assert(agree, { seed: 18, numRuns: 150 });
});
