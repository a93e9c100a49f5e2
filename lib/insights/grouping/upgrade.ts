// Signs anew the questions and blockers that 0.2.0 and earlier grouped by topic, a batch at a time.

import { rewriteSignatures } from "../../escalations/store/groups";
import { Prisma } from "../../generated/prisma/client";
import type { Transaction } from "../../platform/db";
import { firstIdAt } from "../../platform/ids";
import { keyedHash } from "../../platform/keyring";
import {
  HAS_WORDING,
  keyOfWording,
  type SignedEscalation,
  signBatch,
  storeWordings,
} from "./by-signature";
import { retitleGroup } from "./move";
import { keepPastCorrections } from "./upgrade-corrections";

export async function isUpgradingGroups(transaction: Transaction): Promise<boolean> {
  return (await transaction.groupUpgrade.count()) > 0;
}

function hasLostWords({ kind, erased }: SignedEscalation["row"]): boolean {
  return erased === "everything" || (erased === "evidence" && kind === "blocker");
}

/** An erased escalation has no words to sign, so it stays with the others that had its signature. */
function signErased({ row, wording }: SignedEscalation): SignedEscalation {
  if (!hasLostWords(row)) return { row, wording };
  const signature = keyedHash(`erased ${row.signature}`);
  return { row, wording: { ...wording, signature, family: null, text: "", answerable: false } };
}

/** Returns the groups that the batch left and joined. */
async function resign(transaction: Transaction, batch: SignedEscalation[]): Promise<string[]> {
  const groups = await transaction.group.findMany({
    where: { id: { in: batch.flatMap(({ row }) => row.groupId ?? []) } },
    select: {
      id: true,
      wordings: { where: { outdated: false }, select: { signature: true }, take: 1 },
      _count: { select: { wordings: { where: { outdated: true } } } },
    },
  });
  const outdated = await transaction.wording.findMany({
    where: { signature: { in: batch.flatMap(({ row }) => row.signature ?? []) } },
    select: { organizationId: true, signature: true, groupId: true },
  });
  const homes = new Map(
    outdated.map((one) => [keyOfWording(one.organizationId, one.signature), one.groupId]),
  );
  const mixed = new Set(groups.flatMap(({ id, _count }) => (_count.wordings > 1 ? id : [])));
  const unclaimed = new Set(groups.flatMap(({ id, wordings }) => (wordings.length > 0 ? [] : id)));

  function staysPut({ row }: SignedEscalation): boolean {
    const wasSplitAlone =
      homes.get(keyOfWording(row.organizationId, row.signature)) !== row.groupId;
    return wasSplitAlone || (hasLostWords(row) && !mixed.has(row.groupId ?? ""));
  }
  const signed = batch.map(signErased);
  // The first wording of each group keeps the group, and so its id.
  await storeWordings(
    transaction,
    signed.filter((one) => !staysPut(one)),
    ({ groupId }) => (groupId && unclaimed.delete(groupId) ? groupId : undefined),
  );
  const changes = signed.map((one) => ({
    id: one.row.id,
    signature: one.wording.signature,
    stays: staysPut(one),
  }));
  const placed = await rewriteSignatures(transaction, changes);
  const before = new Map(batch.map(({ row }) => [row.id, row.groupId ?? ""]));
  const moved = placed.filter(({ id, groupId }) => before.get(id) !== groupId);
  const left = new Set(moved.map(({ id }) => before.get(id) ?? ""));
  for (const id of left) await retitleGroup(transaction, id);
  return [...left, ...moved.map(({ groupId }) => groupId)];
}

/** Does the next step, if any is left. Returns the groups that it changed. */
export async function upgradeGroups(transaction: Transaction): Promise<string[]> {
  const upgrade = await transaction.groupUpgrade.findFirst();
  if (!upgrade) return [];
  if (!upgrade.afterId) await keepPastCorrections(transaction);
  const afterId = upgrade.afterId ?? firstIdAt(new Date(0));
  const batch = await signBatch(
    transaction,
    Prisma.sql`id > ${afterId}::uuid AND ${HAS_WORDING} AND "groupId" IS NOT NULL`,
  );
  const last = batch.at(-1);
  if (last) {
    await transaction.groupUpgrade.updateMany({ data: { afterId: last.row.id } });
    return resign(transaction, batch);
  }
  await transaction.wording.deleteMany({ where: { outdated: true } });
  await transaction.groupUpgrade.deleteMany();
  return [];
}
