import { z } from "zod";
import { type MemberActor, requireRole } from "../access/actor";
import { findEscalation } from "../escalations/change";
import { withGroupsLocked } from "../insights/grouping/move";
import { groupBatch } from "../insights/refresh";
import { Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { oneOf } from "../platform/input/fields";
import { parseInput } from "../platform/input/parse";
import { eraseRows } from "./erase";

const erasure = z.object({ extent: oneOf(["evidence", "everything"]) });

/** Erases one closed escalation's evidence, or all of its text. */
export async function eraseEscalation(
  actor: MemberActor,
  id: string,
  input: unknown,
): Promise<void> {
  const found = await findEscalation(actor, id);
  requireRole(actor, "admin");
  const { extent } = parseInput(erasure, input);
  if (found.status === "pending") {
    throw new Problem("still_pending", "This is still waiting. Answer or return it first.");
  }
  // Its place in the numbers is worked out from its words, so that comes first.
  if (!found.groupId && !found.test) await groupBatch();
  await withGroupsLocked(async (transaction) => {
    await transaction.$executeRaw`SELECT FROM "Escalation" WHERE id = ${found.id}::uuid FOR NO KEY UPDATE`;
    const row = await transaction.escalation.findUniqueOrThrow({ where: { id: found.id } });
    if (row.erased === "everything") return;
    await eraseRows(transaction, [row], { extent, author: actor, event: "erased" });
  });
  publish(`organization:${actor.organization.id}`);
}
