import { performance } from "node:perf_hooks";
import type { Wording } from "../../generated/prisma/client";
import { db, type Transaction } from "../../platform/db";
import { thresholdsOf } from "../../settings/thresholds";
import type { GroupingModel } from "../meaning/model";
import { compareWording, type WordingComparison } from "./compare";
import { changeGroups, createGroup, moveWordings, readRevision, withGroupsLocked } from "./move";
import { findRefusedGroups } from "./refusals";

// New escalations get their groups between turns, so a backlog holds no flag up for longer.
const LONGEST_TURN_MS = 5000;

/** Queues each wording that was compared under another threshold, or by other models. */
export function requeueStaleWordings({ settings, checker }: GroupingModel): Promise<void> {
  return withGroupsLocked(async (transaction) => {
    const revision = (await readRevision(transaction)) + 1n;
    for (const organization of await transaction.organization.findMany()) {
      // What passed the check stays in its group while the entailment model is away.
      await transaction.$executeRaw`
        UPDATE "Wording" SET meaning = NULL, revision = ${revision}
        WHERE "organizationId" = ${organization.id}::uuid AND meaning IS NOT NULL AND (
          threshold <> ${thresholdsOf(organization).similarity} OR model <> ${settings.name}
          OR (${checker}::text IS NOT NULL AND checker IS DISTINCT FROM ${checker}))`;
    }
  });
}

/** Whether a person or another replica has changed something that the comparison rested on. */
async function isOvertaken(
  transaction: Transaction,
  wording: Wording,
  { match }: WordingComparison,
): Promise<boolean> {
  const { organizationId, signature, groupId, pinned, text } = wording;
  const where = { organizationId, signature, groupId, pinned, text, meaning: null };
  if ((await transaction.wording.count({ where })) === 0) return true;
  if (!match) return false;
  const checked = await transaction.wording.count({
    where: { groupId: match.groupId, signature: { in: match.signatures } },
  });
  const refused = await findRefusedGroups(transaction, wording);
  return checked < match.signatures.length || refused.includes(match.groupId);
}

/** A wording that matches nothing keeps its group, and so its id, unless another has claimed that. */
async function chooseOwnGroup(transaction: Transaction, wording: Wording): Promise<string> {
  const { groupId, pinned, exampleId } = wording;
  const claimed = { groupId, OR: [{ pinned: true }, { meaning: { not: null } }] };
  if (pinned || !exampleId || (await transaction.wording.count({ where: claimed, take: 1 })) === 0)
    return groupId;
  const select = { organizationId: true, kind: true, title: true };
  const example = await transaction.escalation.findUniqueOrThrow({
    where: { id: exampleId },
    select,
  });
  return createGroup(transaction, example);
}

async function placeWording(
  transaction: Transaction,
  wording: Wording,
  comparison: WordingComparison,
  basis: Pick<Wording, "model" | "threshold">,
): Promise<string[]> {
  if (await isOvertaken(transaction, wording, comparison)) return [];
  const { organizationId, signature, groupId: from } = wording;
  const { meaning, checker, match, lookAlikes } = comparison;
  const to = match?.groupId ?? (await chooseOwnGroup(transaction, wording));
  if (to !== from) await moveWordings(transaction, { from, to, signature });
  const revision = (await readRevision(transaction)) + 1n;
  await transaction.wording.updateMany({
    where: { organizationId, signature },
    data: { ...basis, meaning: new Uint8Array(meaning), checker, revision },
  });
  const { count } = await transaction.lookAlike.deleteMany({
    where: { organizationId, signature },
  });
  await transaction.lookAlike.createMany({
    data: lookAlikes.map(({ signature: otherSignature, similarity }) => ({
      organizationId,
      signature,
      otherSignature,
      similarity,
    })),
  });
  return to !== from || count + lookAlikes.length > 0 ? [from, to] : [];
}

/**
 * Compares waiting wordings in the order they were first asked, and at least one even when busy.
 * Returns whether there were any.
 */
export async function groupByMeaning(
  model: GroupingModel,
  isBusy?: () => boolean,
): Promise<boolean> {
  const deadline = performance.now() + LONGEST_TURN_MS;
  for (let compared = 0; performance.now() < deadline; compared += 1) {
    const next = await db().wording.findFirst({
      where: { family: { not: null }, meaning: null },
      orderBy: [{ pinned: "desc" }, { exampleId: "asc" }],
      include: { group: { select: { organization: { select: { thresholds: true } } } } },
    });
    if (!next) return compared > 0;
    const threshold = thresholdsOf(next.group.organization).similarity;
    const comparison = await compareWording(next, model, threshold);
    if (!comparison) return false;
    const basis = { model: model.settings.name, threshold };
    await changeGroups((transaction) => placeWording(transaction, next, comparison, basis));
    if (isBusy?.()) break;
  }
  return true;
}
