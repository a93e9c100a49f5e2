import { moveEscalations } from "../../escalations/store/groups";
import { ERASED_TITLE } from "../../escalations/title";
import type { Group, Prisma } from "../../generated/prisma/client";
import { db, type Transaction } from "../../platform/db";
import { publish } from "../../platform/events/publish";
import { newId } from "../../platform/ids";
import { tallyGroups } from "../tally";

const GROUPING_LOCK = 7_301_001;
// Time to wait for the lock behind a recount, and to move a very large group.
const TIMEOUT_MS = 5 * 60_000;

/** Grouping, splitting and merging take turns, across replicas too. */
export async function lockGroups(transaction: Transaction): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(${GROUPING_LOCK})`;
}

export function withGroupsLocked<Result>(
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return db().$transaction(
    async (transaction) => {
      await lockGroups(transaction);
      return work(transaction);
    },
    { timeout: TIMEOUT_MS },
  );
}

/** Makes a change, brings the flags of the groups that it returns up to date, and tells their consoles. */
export async function changeGroups(
  change: (transaction: Transaction) => Promise<string[]>,
): Promise<void> {
  const changed = await withGroupsLocked(async (transaction) => {
    const ids = [...new Set(await change(transaction))];
    if (ids.length === 0) return [];
    const where = { groups: { some: { id: { in: ids } } } };
    const organizations = await transaction.organization.findMany({ where });
    for (const organization of organizations) await tallyGroups(transaction, organization, ids);
    return organizations;
  });
  for (const { id } of changed) publish(`organization:${id}`);
}

/** Orders changes to wordings' meanings, so that each replica's index can follow them. */
export async function readRevision(transaction: Transaction): Promise<bigint> {
  const { _max } = await transaction.wording.aggregate({ _max: { revision: true } });
  return _max.revision ?? 0n;
}

export async function createGroup(
  transaction: Transaction,
  { organizationId, kind, title }: Pick<Group, "organizationId" | "kind" | "title">,
): Promise<string> {
  const id = newId();
  await transaction.group.create({ data: { id, organizationId, kind, title } });
  return id;
}

/** Names a group after its oldest escalation, preferring one that is not erased. */
export async function retitleGroup(transaction: Transaction, id: string): Promise<void> {
  const findOldest = (where: Prisma.EscalationWhereInput) =>
    transaction.escalation.findFirst({ where, orderBy: { id: "asc" }, select: { title: true } });
  const oldest =
    (await findOldest({ groupId: id, title: { not: ERASED_TITLE } })) ??
    (await findOldest({ groupId: id }));
  if (oldest) await transaction.group.update({ where: { id }, data: oldest });
}

/** If the group is empty, makes it lead to another. It keeps no title, which erasure could not find. */
export async function retireIfEmpty(
  transaction: Transaction,
  id: string,
  mergedIntoId: string,
): Promise<boolean> {
  const { count } = await transaction.group.updateMany({
    where: { id, wordings: { none: {} }, escalations: { none: {} } },
    data: { mergedIntoId, title: "" },
  });
  if (count > 0)
    await transaction.group.updateMany({ where: { mergedIntoId: id }, data: { mergedIntoId } });
  return count > 0;
}

/** Moves one wording with its escalations, or without a signature all that the group holds. */
export async function moveWordings(
  transaction: Transaction,
  { from, to, signature }: { from: string; to: string; signature?: string },
): Promise<void> {
  await transaction.wording.updateMany({
    where: { groupId: from, signature },
    data: { groupId: to },
  });
  await moveEscalations(transaction, { from, to, signature });
  if (!(await retireIfEmpty(transaction, from, to))) await retitleGroup(transaction, from);
}
