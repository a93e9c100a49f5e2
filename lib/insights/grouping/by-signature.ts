import type { Transaction } from "../../db";
import type { StoredRequest } from "../../escalations/schema/request";
import type { Escalation } from "../../generated/prisma/client";
import { newId } from "../../ids";
import { parseStored } from "../../json/parse";
import { signatureOf } from "./signature";

export const BATCH = 200;
const BATCH_BYTES = 4 * 1024 * 1024;

type Ungrouped = Pick<
  Escalation,
  | "id"
  | "organizationId"
  | "agentId"
  | "kind"
  | "title"
  | "subjectHash"
  | "restrictedTo"
  | "request"
>;

export interface Signed {
  id: string;
  organizationId: string;
  signature: string;
}

/** Signs the oldest ungrouped escalations. A signature not seen before gets a group of its own. */
export async function signUngrouped(transaction: Transaction): Promise<Signed[]> {
  const rows = await transaction.$queryRaw<Ungrouped[]>`
    SELECT id, "organizationId", "agentId", kind, title, "subjectHash", "restrictedTo", request FROM (
      SELECT *, sum(octet_length(request)) OVER (ORDER BY id) - octet_length(request) AS before FROM (
        SELECT * FROM "Escalation" WHERE "groupId" IS NULL AND NOT test ORDER BY id LIMIT ${BATCH}
      ) oldest
    ) sized WHERE before < ${BATCH_BYTES} ORDER BY id`;
  if (rows.length === 0) return [];
  const signed = rows.map((row) => ({
    row,
    ...signatureOf(row, parseStored<StoredRequest>(row.request)),
  }));

  const known = await transaction.wording.findMany({
    where: { signature: { in: signed.map(({ signature }) => signature) } },
    select: { organizationId: true, signature: true },
  });
  const seen = new Set(known.map(({ organizationId, signature }) => organizationId + signature));
  const fresh = signed
    .filter(
      ({ row, signature }) =>
        !seen.has(row.organizationId + signature) && seen.add(row.organizationId + signature),
    )
    .map(({ row: { organizationId, kind, title }, family, ...wording }) => {
      const group = { id: newId(), organizationId, kind, title, family };
      return { group, wording: { ...wording, organizationId, groupId: group.id } };
    });
  await transaction.group.createMany({ data: fresh.map(({ group }) => group) });
  await transaction.wording.createMany({ data: fresh.map(({ wording }) => wording) });
  return signed.map(({ row: { id, organizationId }, signature }) => ({
    id,
    organizationId,
    signature,
  }));
}

/** Gives each its signature's group, and returns those groups. One being written is left for next time. */
export async function stampGroups(transaction: Transaction, signed: Signed[]): Promise<string[]> {
  if (signed.length === 0) return [];
  const ids = signed.map(({ id }) => id);
  const signatures = signed.map(({ signature }) => signature);
  const stamped = await transaction.$queryRaw<{ groupId: string }[]>`
    WITH free AS (SELECT id FROM "Escalation" WHERE id = ANY(${ids}::uuid[]) FOR NO KEY UPDATE SKIP LOCKED)
    UPDATE "Escalation" e SET signature = s.signature, "groupId" = (
      SELECT "groupId" FROM "Wording" w WHERE w.signature = s.signature AND w."organizationId" = e."organizationId")
    FROM unnest(${ids}::uuid[], ${signatures}::text[]) AS s(id, signature)
    WHERE e.id = s.id AND e.id = ANY(ARRAY(SELECT id FROM free))
    RETURNING e."groupId"`;
  return stamped.map(({ groupId }) => groupId);
}
