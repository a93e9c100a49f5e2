// Up to 0.2.0, a merge or a split left only the ids of its two groups, in history.

import { Prisma } from "../../generated/prisma/client";
import type { Transaction } from "../../platform/db";
import { parseStored } from "../../platform/json/parse";
import { HAS_WORDING, signBatch, storeWordings } from "./by-signature";
import { retireIfEmpty } from "./move";
import { recordRefusals } from "./refusals";

interface Correction {
  isMerge: boolean;
  /** The group that was merged and the one it went into, or the one split and the one split off. */
  groups: [string, string];
}

interface Pinned {
  organizationId: string;
  groupId: string;
  signature: string;
}

async function readCorrections(transaction: Transaction): Promise<Correction[]> {
  const entries = await transaction.historyEntry.findMany({
    where: { escalationId: null, event: { in: ["groups_merged", "group_split"] } },
    orderBy: { id: "asc" },
  });
  return entries.map(({ event, detail }) => ({
    isMerge: event === "groups_merged",
    groups: parseStored<Pick<Correction, "groups">>(detail ?? "").groups,
  }));
}

/** For each group that was merged, the one that holds its escalations after all later merges. */
function followMerges(corrections: Correction[]): Map<string, string> {
  const mergedInto = new Map<string, string>();
  for (const { groups } of corrections.filter(({ isMerge }) => isMerge)) {
    const [from, into] = groups;
    // An old screen could merge a group that was already empty, or merge into one.
    if (mergedInto.has(from)) continue;
    mergedInto.delete(into);
    for (const [earlier, holder] of mergedInto) if (holder === from) mergedInto.set(earlier, into);
    mergedInto.set(from, into);
  }
  return mergedInto;
}

/**
 * Pins the wording that the person saw as the group's title. Where several have that title, it is
 * the last one to be first asked before the group was made, of those not yet taken.
 */
async function pinTitleWording(
  transaction: Transaction,
  id: string,
  holder: string,
  taken: string[],
): Promise<Pinned | undefined> {
  const [signed] = await signBatch(
    transaction,
    Prisma.sql`id = (
      SELECT id FROM (
        SELECT DISTINCT ON (signature) id FROM "Escalation"
        WHERE "groupId" = ${holder}::uuid AND ${HAS_WORDING} AND erased IS DISTINCT FROM 'everything'
          AND title = (SELECT title FROM "Group" WHERE id = ${id}::uuid)
        ORDER BY signature, id) first_asked
      WHERE id <> ALL(${taken}::uuid[]) ORDER BY id < ${id}::uuid DESC, id DESC LIMIT 1)`,
  );
  if (!signed) return undefined;
  const { row, wording } = signed;
  taken.push(row.id);
  // An escalation that was split off alone left its wording behind.
  const isHome = await transaction.wording.count({
    where: { groupId: holder, signature: row.signature ?? "" },
  });
  if (!isHome) return undefined;
  await storeWordings(transaction, [signed], () => holder);
  const pinned = {
    organizationId: row.organizationId,
    groupId: holder,
    signature: wording.signature,
  };
  await transaction.wording.updateMany({ where: pinned, data: { pinned: true } });
  return pinned;
}

/** Turns people's past merges and splits into pinned wordings and refusals. */
export async function keepPastCorrections(transaction: Transaction): Promise<void> {
  const corrections = await readCorrections(transaction);
  const mergedInto = followMerges(corrections);
  const newestFirst = [...new Set(corrections.flatMap(({ groups }) => groups))].sort().reverse();
  const pinned = new Map<string, Pinned | undefined>();
  const taken: string[] = [];
  for (const id of newestFirst)
    pinned.set(id, await pinTitleWording(transaction, id, mergedInto.get(id) ?? id, taken));

  for (const { isMerge, groups } of corrections) {
    const [kept, apart] = groups.map((id) => pinned.get(id));
    if (!isMerge && kept && apart && kept.groupId !== apart.groupId)
      await recordRefusals(transaction, kept.organizationId, kept.signature, [apart.signature]);
  }
  for (const [id, holder] of mergedInto) await retireIfEmpty(transaction, id, holder);
}
