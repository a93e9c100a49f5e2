import type { Transaction } from "../../db";
import type { Group } from "../../generated/prisma/client";
import { thresholdsOf } from "../../policy/thresholds";
import type { Model } from "../meaning/model";
import type { Newcomer, Phrase, Place } from "../meaning/protocol";
import { BATCH } from "./by-signature";
import { moveGroups, nextRevision } from "./move";

const SYNC_PAGE = 200;
const MOST_PHRASES = 50;

type Unread = Pick<Group, "id" | "organizationId" | "family" | "settled"> & {
  thresholds: unknown;
  phrases: Phrase[];
};

function shelfOf({ organizationId, family }: Pick<Group, "organizationId" | "family">): string {
  return `${organizationId} ${family}`;
}

/** Sends the index what changed since it last heard. A new index first has other models' work undone. */
async function syncIndex(transaction: Transaction, model: Model): Promise<void> {
  const { name } = model.settings;
  let reset = model.syncedTo === undefined;
  if (reset) {
    await transaction.$executeRaw`UPDATE "Group" SET model = NULL, meaning = NULL WHERE model <> ${name}`;
  }
  const where = { revision: { gt: model.syncedTo ?? 0n } };
  for (let last: Group | undefined; ; reset = false) {
    const groups = await transaction.group.findMany({
      where: { ...where, id: last && { gt: last.id } },
      orderBy: { id: "asc" },
      take: SYNC_PAGE,
    });
    const known = groups.map(({ id, meaning, weight, ...group }) => ({
      id,
      shelf: shelfOf(group),
      meaning,
      weight,
    }));
    if (reset || known.length > 0) await model.run({ reset, known, newcomers: [] });
    if (groups.length < SYNC_PAGE) return;
    last = groups.at(-1);
  }
}

/** Groups that are new, were split or merged, or were read by another model. */
function readUnread(transaction: Transaction): Promise<Unread[]> {
  return transaction.$queryRaw<Unread[]>`
    SELECT g.id, g."organizationId", g.family, g.settled, o.thresholds, (
      SELECT json_agg(w) FROM (
        SELECT text, options FROM "Wording" WHERE "groupId" = g.id ORDER BY signature LIMIT ${MOST_PHRASES}
      ) w) AS phrases
    FROM "Group" g JOIN "Organization" o ON o.id = g."organizationId"
    WHERE g.family IS NOT NULL AND g.model IS NULL
    ORDER BY g.settled DESC, g.id LIMIT ${BATCH}`;
}

async function storeMeanings(
  transaction: Transaction,
  model: Model,
  places: Place[],
  revision: bigint,
): Promise<void> {
  const latest = [...new Map(places.map((place) => [place.id, place])).values()];
  const rows = latest.map(({ id, weight, meaning }) => ({
    id,
    weight,
    meaning: meaning && Buffer.from(meaning).toString("base64"),
  }));
  await transaction.$executeRaw`
    UPDATE "Group" g SET meaning = decode(p.meaning, 'base64'), weight = p.weight,
      model = ${model.settings.name}, settled = TRUE, revision = ${revision}
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS p(id uuid, weight int, meaning text)
    WHERE g.id = p.id AND g.id = ANY(${latest.map(({ id }) => id)}::uuid[])`;
}

/** Lets each new group join one that means the same. Returns the groups it read or added to. */
export async function groupByMeaning(transaction: Transaction, model: Model): Promise<string[]> {
  await syncIndex(transaction, model);
  const unread = await readUnread(transaction);
  const revision = await nextRevision(transaction);
  model.syncedTo = revision - 1n;
  if (unread.length === 0) return [];

  const worded = unread.filter(({ phrases }) => phrases);
  const newcomers = worded.map(
    (group): Newcomer => ({
      id: group.id,
      shelf: shelfOf(group),
      phrases: group.phrases,
      joinAt: group.settled ? undefined : thresholdsOf(group).similarity,
    }),
  );
  const placed = await model.run({ reset: false, known: [], newcomers });
  if (!placed) return [];
  const moves = worded
    .map(({ id }, index) => ({ from: id, to: placed[index]?.id ?? id }))
    .filter(({ from, to }) => from !== to);
  await moveGroups(transaction, moves);
  // No index has heard of a group that joined another at first sight, so it can simply go.
  await transaction.group.deleteMany({ where: { id: { in: moves.map(({ from }) => from) } } });
  const wordless = unread
    .filter(({ phrases }) => !phrases)
    .map(({ id }) => ({ id, shelf: "", meaning: null, weight: 0 }));
  await storeMeanings(transaction, model, [...placed, ...wordless], revision);
  model.syncedTo = revision;
  return [...placed, ...wordless].map(({ id }) => id);
}
