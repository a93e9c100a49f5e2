// A group, its wordings and its settled findings quote their escalations. Each gets the words of
// one that remains, or none. The newest is chosen, since retention comes to it last.

import type { StoredRequest } from "../escalations/schema/request";
import { ERASED_TITLE } from "../escalations/title";
import type { Erasure, Escalation } from "../generated/prisma/client";
import { signatureOf } from "../insights/grouping/signature";
import type { Transaction } from "../platform/db";
import { parseStored } from "../platform/json/parse";

const NEWEST_FIRST = { id: "desc" } as const;
const TITLED = { title: { not: ERASED_TITLE } };
// A finding may shorten the title that it quotes.
const QUOTED_LENGTH = 30;

async function unquoteWording(
  transaction: Transaction,
  { id, organizationId, signature }: Escalation,
  extent: Erasure,
): Promise<void> {
  if (!signature) return;
  // Retention erases many with one wording, and only its example need be replaced.
  const isExample = extent === "evidence" && { OR: [{ exampleId: id }, { exampleId: null }] };
  const where = { organizationId, signature, ...isExample };
  // One that was split off alone has left its wording in another group.
  const wording = await transaction.wording.findFirst({ where });
  if (!wording) return;
  const findTwin = (erased: Erasure | null) =>
    transaction.escalation.findFirst({
      where: { groupId: wording.groupId, signature, erased, ...TITLED },
      orderBy: NEWEST_FIRST,
    });
  const twin = (await findTwin(null)) ?? (await findTwin("evidence"));
  const signed = twin && signatureOf(twin, parseStored<StoredRequest>(twin.request));
  const { text = "", options = "", example = ERASED_TITLE, answerable = false } = signed ?? {};
  // Without all of its words, there is nothing to compare.
  const comparison = signed?.signature === signature ? {} : { family: null, meaning: null };
  await transaction.wording.updateMany({
    where,
    data: { text, options, example, answerable, exampleId: twin?.id ?? id, ...comparison },
  });
}

async function unquoteGroup(
  transaction: Transaction,
  groupId: string,
  title: string,
): Promise<void> {
  const where = { id: groupId, title };
  if ((await transaction.group.count({ where })) === 0) return;
  const other = await transaction.escalation.findFirst({
    where: { groupId, ...TITLED },
    orderBy: NEWEST_FIRST,
    select: { title: true },
  });
  await transaction.group.updateMany({ where, data: other ?? { title: ERASED_TITLE } });
}

/** Those about its group, or with a draft drawn from its tool. If one still holds, it opens again. */
async function forgetFindingsAbout(
  transaction: Transaction,
  { organizationId, tool }: Escalation,
  groupId: string,
): Promise<void> {
  const merged = await transaction.group.findMany({
    where: { mergedIntoId: groupId },
    select: { id: true },
  });
  const tools = tool === null ? [] : [`"tool":${JSON.stringify(tool)}`];
  const quoting = [groupId, ...merged.map(({ id }) => id), ...tools].map((subject) => ({
    finding: { contains: subject },
  }));
  await transaction.settledFinding.deleteMany({ where: { organizationId, OR: quoting } });
}

/** Retention erases daily, so a finding stays settled for as long as its words are still on record. */
async function forgetFindingsWithTitle(
  transaction: Transaction,
  { organizationId, groupId, title }: Escalation,
): Promise<void> {
  const quoted = JSON.stringify([...title].slice(0, QUOTED_LENGTH).join("")).slice(1, -1);
  const settled = await transaction.$queryRaw<{ id: string }[]>`
    SELECT id FROM "SettledFinding" WHERE "organizationId" = ${organizationId}::uuid AND strpos(finding, ${quoted}) > 0`;
  if (settled.length === 0) return;
  const isStillTold = await transaction.escalation.findFirst({
    where: { groupId, title },
    orderBy: NEWEST_FIRST,
    select: { id: true },
  });
  if (isStillTold) return;
  await transaction.settledFinding.deleteMany({
    where: { organizationId, id: { in: settled.map(({ id }) => id) } },
  });
}

/** `row` is the escalation as it was before the erasure, which has been written. */
export async function eraseQuotes(
  transaction: Transaction,
  row: Escalation,
  { extent, lostTitle }: { extent: Erasure; lostTitle: boolean },
): Promise<void> {
  const { groupId, title } = row;
  if (!groupId) return;
  await unquoteWording(transaction, row, extent);
  if (lostTitle) await unquoteGroup(transaction, groupId, title);
  if (extent === "everything") await forgetFindingsAbout(transaction, row, groupId);
  else if (lostTitle) await forgetFindingsWithTitle(transaction, row);
}
