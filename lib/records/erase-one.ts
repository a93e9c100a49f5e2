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
  // One that was split off alone has left its wording in another group.
  const wording = await transaction.wording.findFirst({ where: { organizationId, signature } });
  const twin = await transaction.escalation.findFirst({
    where: { ...remaining, groupId: wording?.groupId ?? groupId, signature },
  });
  const { text, options, example, answerable } = twin
    ? signatureOf(twin, parseStored<StoredRequest>(twin.request))
    : { text: "", options: "", example: ERASED_TITLE, answerable: false };
  // With no words left, there is nothing to compare or to offer.
  const rest = twin ? { exampleId: twin.id } : { family: null, meaning: null };
  await transaction.wording.updateMany({
    where: { organizationId, signature },
    data: { text, options, example, answerable, ...rest },
  });
  const other = await transaction.escalation.findFirst({ where: remaining });
  await transaction.group.updateMany({
    where: { id: groupId, title },
    data: { title: other?.title ?? ERASED_TITLE },
  });
  // A settled finding keeps a copy of the title, and a draft that quotes calls. If it still holds, it opens again.
  const merged = await transaction.group.findMany({
    where: { mergedIntoId: groupId },
    select: { id: true },
  });
  const tools = row.tool === null ? [] : [`"tool":${JSON.stringify(row.tool)}`];
  const quoting = [groupId, ...merged.map(({ id }) => id), ...tools].map((subject) => ({
    finding: { contains: subject },
  }));
  await transaction.settledFinding.deleteMany({ where: { organizationId, OR: quoting } });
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
