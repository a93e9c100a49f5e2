import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { StoredRequest } from "../../escalations/schema/request";
import { writeFirstGroups } from "../../escalations/store/groups";
import { type Escalation, Prisma } from "../../generated/prisma/client";
import type { Transaction } from "../../platform/db";
import { newId } from "../../platform/ids";
import { parseStored } from "../../platform/json/parse";
import { type Signature, signatureOf } from "./signature";

const BATCH = 200;
const BATCH_BYTES = 4 * 1024 * 1024;

export const HAS_WORDING = Prisma.sql`kind IN ('question', 'blocker')`;

type Unsigned = Pick<
  Escalation,
  | "id"
  | "organizationId"
  | "agentId"
  | "kind"
  | "title"
  | "subjectHash"
  | "restrictedTo"
  | "request"
  | "erased"
  | "groupId"
  | "signature"
>;

export interface SignedEscalation {
  row: Unsigned;
  wording: Signature;
}

export function keyOfWording(organizationId: string, signature: string | null): string {
  return `${organizationId} ${signature}`;
}

/** Works out the signatures of one batch of the oldest escalations that meet the condition. */
export async function signBatch(
  transaction: Transaction,
  where: Prisma.Sql,
): Promise<SignedEscalation[]> {
  const rows = await transaction.$queryRaw<Unsigned[]>`
    SELECT id, "organizationId", "agentId", kind, title, "subjectHash", "restrictedTo", request,
      erased, "groupId", signature
    FROM (
      SELECT *, sum(octet_length(request)) OVER (ORDER BY id) - octet_length(request) AS before FROM (
        SELECT * FROM "Escalation" WHERE ${where} ORDER BY id LIMIT ${BATCH}
      ) oldest
    ) sized WHERE before < ${BATCH_BYTES} ORDER BY id`;
  const signed: SignedEscalation[] = [];
  for (const row of rows) {
    signed.push({ row, wording: signatureOf(row, parseStored<StoredRequest>(row.request)) });
    await yieldToRequests();
  }
  return signed;
}

/** Stores each wording not seen before: in the group that `chooseGroup` gives, or else in a new one. */
export async function storeWordings(
  transaction: Transaction,
  signed: SignedEscalation[],
  chooseGroup: (row: Unsigned) => string | undefined = () => undefined,
): Promise<void> {
  if (signed.length === 0) return;
  const known = await transaction.wording.findMany({
    where: { signature: { in: signed.map(({ wording }) => wording.signature) } },
    select: { organizationId: true, signature: true },
  });
  const seen = new Set(known.map((one) => keyOfWording(one.organizationId, one.signature)));
  const groups: Prisma.GroupCreateManyInput[] = [];
  const wordings: Prisma.WordingCreateManyInput[] = [];
  for (const { row, wording } of signed) {
    const { id, organizationId, kind, title, restrictedTo } = row;
    const key = keyOfWording(organizationId, wording.signature);
    if (seen.has(key)) continue;
    seen.add(key);
    const chosen = chooseGroup(row);
    const groupId = chosen ?? newId();
    if (!chosen) groups.push({ id: groupId, organizationId, kind, title });
    wordings.push({ ...wording, organizationId, groupId, restrictedTo, exampleId: id });
  }
  await transaction.group.createMany({ data: groups });
  await transaction.wording.createMany({ data: wordings });
}

/** Gives each its signature's group, and returns those groups. One being written is left for next time. */
export async function stampGroups(
  transaction: Transaction,
  signed: SignedEscalation[],
): Promise<string[]> {
  if (signed.length === 0) return [];
  const signatures = signed.map(({ row, wording }) => ({
    id: row.id,
    signature: wording.signature,
  }));
  return writeFirstGroups(transaction, signatures);
}
