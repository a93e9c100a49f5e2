import { z } from "zod";
import { type MemberActor, requireRole } from "../access/actor";
import { db, type Transaction } from "../db";
import { Problem } from "../errors";
import { findEscalation } from "../escalations/change";
import type { StoredRequest } from "../escalations/schema/request";
import { publish } from "../events/publish";
import type { Escalation } from "../generated/prisma/client";
import { oneOf } from "../input/fields";
import { parseInput } from "../input/parse";
import { lockGroups } from "../insights/grouping/move";
import { signatureOf } from "../insights/grouping/signature";
import { groupBatch } from "../insights/refresh";
import { parseStored } from "../json/parse";
import { ERASED_TITLE, erase } from "./erase";

const erasure = z.object({ extent: oneOf(["evidence", "everything"]) });

/** A group quotes its first escalation. It gets the words of one that remains, or none. */
async function unquote(transaction: Transaction, row: Escalation): Promise<void> {
  const { organizationId, groupId, signature, title } = row;
  if (!groupId || !signature) return;
  const remaining = { groupId, OR: [{ erased: null }, { erased: "evidence" as const }] };
  const twin = await transaction.escalation.findFirst({ where: { ...remaining, signature } });
  const { text, options, example, answerable } = twin
    ? signatureOf(twin, parseStored<StoredRequest>(twin.request))
    : { text: "", options: "", example: ERASED_TITLE, answerable: false };
  await transaction.wording.updateMany({
    where: { organizationId, signature },
    data: { text, options, example, answerable },
  });
  const other = twin ?? (await transaction.escalation.findFirst({ where: remaining }));
  await transaction.group.updateMany({
    where: { id: groupId, title },
    data: { title: other?.title ?? ERASED_TITLE },
  });
  // With no words left, there is no meaning to work out.
  if (!other)
    await transaction.group.updateMany({
      where: { id: groupId, model: null },
      data: { family: null },
    });
  // A settled finding keeps a copy of the title. If it still holds, it opens again.
  await transaction.settledFinding.deleteMany({
    where: { organizationId, finding: { contains: groupId } },
  });
}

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
  await db().$transaction(async (transaction) => {
    await lockGroups(transaction);
    await transaction.$executeRaw`SELECT FROM "Escalation" WHERE id = ${found.id}::uuid FOR NO KEY UPDATE`;
    const row = await transaction.escalation.findUniqueOrThrow({ where: { id: found.id } });
    if (row.erased === "everything") return;
    await erase(transaction, [row], { extent, author: actor, event: "erased" });
    if (extent === "everything") await unquote(transaction, row);
  });
  publish(`organization:${actor.organization.id}`);
}
