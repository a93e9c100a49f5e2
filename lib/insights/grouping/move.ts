import type { Transaction } from "../../db";

const GROUPING_LOCK = 7_301_001;

/** Grouping, splitting and merging take turns, across replicas too. */
export async function lockGroups(transaction: Transaction): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(${GROUPING_LOCK})`;
}

/** Orders changes to what groups mean, so that each replica's index can follow them. */
export async function nextRevision(transaction: Transaction): Promise<bigint> {
  const { _max } = await transaction.group.aggregate({ _max: { revision: true } });
  return (_max.revision ?? 0n) + 1n;
}

/** Moves all that is in each `from` group to its `to`, leaving the former empty. */
export async function moveGroups(
  transaction: Transaction,
  moves: { from: string; to: string }[],
): Promise<void> {
  if (moves.length === 0) return;
  const from = moves.map((move) => move.from);
  const to = moves.map((move) => move.to);
  await transaction.$executeRaw`
    WITH move AS (SELECT * FROM unnest(${from}::uuid[], ${to}::uuid[]) AS m(source, target)),
    wordings AS (UPDATE "Wording" SET "groupId" = target FROM move WHERE "groupId" = source),
    merged AS (UPDATE "Group" SET "mergedIntoId" = target FROM move WHERE id = source),
    merged_before AS (UPDATE "Group" SET "mergedIntoId" = target FROM move WHERE "mergedIntoId" = source),
    locked AS (SELECT id FROM "Escalation" WHERE "groupId" = ANY(${from}::uuid[]) ORDER BY id FOR NO KEY UPDATE)
    UPDATE "Escalation" e SET "groupId" = target FROM move, locked
    WHERE e.id = locked.id AND e."groupId" = source`;
}
