import { db, type Transaction } from "../db";
import { publish } from "../events/publish";
import type { Organization } from "../generated/prisma/client";
import { groupByMeaning } from "./grouping/by-meaning";
import { signUngrouped, stampGroups } from "./grouping/by-signature";
import { lockGroups } from "./grouping/move";
import type { Model } from "./meaning/model";
import { tallyEverything, tallyGroups, tallyTools } from "./tally";

// The model runs at the lowest priority, so on a busy machine a batch can take long.
const TIMEOUT_MS = 5 * 60_000;

/** Runs work on groups, then tells the consoles of the organizations that it returns. */
async function inTurn(
  work: (transaction: Transaction) => Promise<Organization[]>,
): Promise<boolean> {
  const changed = await db().$transaction(
    async (transaction) => {
      await lockGroups(transaction);
      return work(transaction);
    },
    { timeout: TIMEOUT_MS },
  );
  for (const { id } of changed) publish(`organization:${id}`);
  return changed.length > 0;
}

/** Groups one batch. Returns whether there was anything to do. */
export async function groupBatch(model?: Model): Promise<boolean> {
  try {
    return await inTurn(async (transaction) => {
      const signed = await signUngrouped(transaction);
      const read = model?.state === "ready" ? await groupByMeaning(transaction, model) : [];
      // Last, so that an escalation's group is its lasting one from the moment it has any.
      const ids = [...new Set([...read, ...(await stampGroups(transaction, signed))])];
      if (ids.length === 0 && signed.length === 0) return [];
      const involved = [
        { groups: { some: { id: { in: ids } } } },
        { id: { in: signed.map((one) => one.organizationId) } },
      ];
      const organizations = await transaction.organization.findMany({ where: { OR: involved } });
      for (const organization of organizations) await tallyGroups(transaction, organization, ids);
      return organizations;
    });
  } catch (error) {
    // The index has placed what the database never kept.
    if (model) model.syncedTo = undefined;
    throw error;
  }
}

/** Brings agreement up to date wherever a suggestion was judged since then. */
export async function tallyDecisions(since: Date): Promise<void> {
  await inTurn(async (transaction) => {
    const touched = await transaction.$queryRaw<
      (Organization & { groups: string[]; tools: string[] })[]
    >`
      SELECT o.*, recent.* FROM "Organization" o, LATERAL (
        SELECT
          coalesce(array_agg(DISTINCT "groupId"::text) FILTER (WHERE kind <> 'approval' AND "groupId" IS NOT NULL), '{}') AS groups,
          coalesce(array_agg(DISTINCT tool) FILTER (WHERE kind = 'approval'), '{}') AS tools
        FROM "Escalation"
        WHERE "organizationId" = o.id AND "closedAt" >= ${since} AND overridden IS NOT NULL AND NOT test
        HAVING count(*) > 0
      ) recent`;
    for (const { groups, tools, ...organization } of touched) {
      await tallyGroups(transaction, organization, groups);
      await tallyTools(transaction, organization, tools);
    }
    return touched;
  });
}

/** For a change of thresholds, and for the window that moves as time passes. */
export async function recount(): Promise<void> {
  await inTurn(async (transaction) => {
    const organizations = await transaction.organization.findMany();
    for (const organization of organizations) await tallyEverything(transaction, organization);
    return organizations;
  });
}
