import { type Organization, Prisma } from "../generated/prisma/client";
import { db, type Transaction } from "../platform/db";
import { publish } from "../platform/events/publish";
import { firstIdAt } from "../platform/ids";
import { groupByMeaning } from "./grouping/by-meaning";
import { HAS_WORDING, signBatch, stampGroups, storeWordings } from "./grouping/by-signature";
import { changeGroups, withGroupsLocked } from "./grouping/move";
import { isUpgradingGroups, upgradeGroups } from "./grouping/upgrade";
import type { GroupingModel } from "./meaning/model";
import { tallyEverything, tallyGroups, tallyTools } from "./tally";

/** Runs work on groups, then tells the consoles of the organizations that it returns. */
async function inTurn(
  work: (transaction: Transaction) => Promise<Organization[]>,
): Promise<boolean> {
  const changed = await withGroupsLocked(work);
  for (const { id } of changed) publish(`organization:${id}`);
  return changed.length > 0;
}

/** Groups one batch. Returns whether there was anything to do. */
export async function groupBatch(model?: GroupingModel, isBusy?: () => boolean): Promise<boolean> {
  const isUpgrading = await isUpgradingGroups(db());
  if (isUpgrading) await changeGroups(upgradeGroups);
  // New questions wait for the upgrade, so that the old ones keep their groups.
  const kinds = isUpgrading ? Prisma.sql`NOT ${HAS_WORDING}` : Prisma.sql`TRUE`;
  const signed = await withGroupsLocked(async (transaction) => {
    const batch = await signBatch(
      transaction,
      Prisma.sql`"groupId" IS NULL AND NOT test AND ${kinds}`,
    );
    await storeWordings(transaction, batch);
    return batch;
  });
  const compared =
    !isUpgrading && model?.state === "ready" && (await groupByMeaning(model, isBusy));
  // Last, so that an escalation's first group is its lasting one, unless the models are behind.
  if (signed.length > 0) await changeGroups((transaction) => stampGroups(transaction, signed));
  return isUpgrading || compared || signed.length > 0;
}

/** Brings agreement up to date wherever a suggestion was judged, or a call arrived, since then. */
export async function tallyDecisions(since: Date): Promise<void> {
  await inTurn(async (transaction) => {
    const touched = await transaction.$queryRaw<
      (Organization & { groups: string[]; tools: string[] })[]
    >`
      SELECT o.*, recent.* FROM "Organization" o, LATERAL (
        SELECT
          coalesce(array_agg(DISTINCT "groupId"::text) FILTER (WHERE kind <> 'approval' AND "groupId" IS NOT NULL), '{}') AS groups,
          coalesce(array_agg(DISTINCT tool) FILTER (WHERE kind = 'approval'), '{}') AS tools
        FROM "Escalation" e
        WHERE "organizationId" = o.id AND NOT test AND (
          ("closedAt" >= ${since} AND overridden IS NOT NULL)
          OR (id >= ${firstIdAt(since)}::uuid AND status = 'pending' AND kind = 'approval' AND tool IN (
            SELECT tool FROM "Agreement" WHERE "organizationId" = o.id)))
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
export async function recountFlags(): Promise<void> {
  await inTurn(async (transaction) => {
    const organizations = await transaction.organization.findMany();
    for (const organization of organizations) await tallyEverything(transaction, organization);
    return organizations;
  });
}
