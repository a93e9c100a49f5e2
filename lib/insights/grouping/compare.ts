// Asks the models where a wording belongs. It writes nothing, and runs in no transaction.

import type { Wording } from "../../generated/prisma/client";
import { db } from "../../platform/db";
import type { GroupingModel } from "../meaning/model";
import { measureSimilarity, readMeaning } from "../meaning/vectors";
import { readRevision } from "./move";
import { findRefusedGroups } from "./refusals";

const SYNC_PAGE = 200;
const MOST_CANDIDATES = 5;
const MOST_MEMBERS = 30;
const GROUPS_CHECKED = 3;
const WORDINGS_CHECKED = 2;
const MOST_OFFERS = 3;

type Member = Pick<Wording, "signature" | "text" | "details" | "checkable"> & {
  similarity: number;
};

interface Candidate {
  groupId: string;
  /** Nearest first. */
  members: Member[];
  /** Judging by the nearest wording alone would let a group creep from topic to topic. */
  meanSimilarity: number;
}

export interface WordingComparison {
  meaning: Uint8Array;
  /** The entailment model that took part. */
  checker: string | null;
  /** The group that passed the check, and the wordings in it that were checked. */
  match?: { groupId: string; signatures: string[] };
  /** The nearest wording of each other group that is similar enough to offer. */
  lookAlikes: Member[];
}

function scopeOf({ organizationId, family }: Wording): string {
  return `${organizationId} ${family}`;
}

/** Sends the index what changed since it last heard. */
async function syncIndex(model: GroupingModel): Promise<boolean> {
  const latest = await readRevision(db());
  for (let after: Wording | undefined; model.syncedTo < latest; ) {
    const changed = await db().wording.findMany({
      where: {
        revision: { gt: model.syncedTo, lte: latest },
        ...(after && {
          signature: { gte: after.signature },
          NOT: { signature: after.signature, organizationId: { lte: after.organizationId } },
        }),
      },
      orderBy: [{ signature: "asc" }, { organizationId: "asc" }],
      take: SYNC_PAGE,
    });
    const indexed = changed.map((wording) => ({
      signature: wording.signature,
      scope: scopeOf(wording),
      meaning: wording.model === model.settings.name ? wording.meaning : null,
    }));
    if ((await model.run("index", indexed)) === undefined) return false;
    after = changed.at(-1);
    if (changed.length < SYNC_PAGE) model.syncedTo = latest;
  }
  return true;
}

/** The groups of the nearest wordings, less those that a person refused for this one. */
async function findCandidates(
  wording: Wording,
  model: GroupingModel,
  { meaning, nearest }: { meaning: Uint8Array; nearest: string[] },
): Promise<Candidate[]> {
  if (nearest.length === 0) return [];
  const { organizationId, family } = wording;
  const compared = { organizationId, family, model: model.settings.name, meaning: { not: null } };
  const refused = await findRefusedGroups(db(), wording);
  const neighbours = await db().wording.findMany({
    where: { ...compared, signature: { in: nearest }, groupId: { notIn: refused } },
  });
  neighbours.sort(
    (left, right) => nearest.indexOf(left.signature) - nearest.indexOf(right.signature),
  );
  const own = readMeaning(meaning);
  const candidates: Candidate[] = [];
  for (const groupId of [...new Set(neighbours.map((one) => one.groupId))].slice(
    0,
    MOST_CANDIDATES,
  )) {
    const farther = await db().wording.findMany({
      where: { ...compared, groupId, signature: { notIn: nearest } },
      orderBy: { exampleId: "asc" },
      take: MOST_MEMBERS,
    });
    const members = [...neighbours.filter((one) => one.groupId === groupId), ...farther].map(
      (one) => ({
        ...one,
        similarity: measureSimilarity(own, readMeaning(one.meaning as Uint8Array)),
      }),
    );
    members.sort((left, right) => right.similarity - left.similarity);
    const total = members.reduce((sum, { similarity }) => sum + similarity, 0);
    candidates.push({ groupId, members, meanSimilarity: total / members.length });
  }
  return candidates;
}

/** The most similar group whose nearest wordings differ from this in text alone, and do not contradict it. */
async function findMatch(
  { text, details }: Wording,
  model: GroupingModel,
  candidates: Candidate[],
): Promise<WordingComparison["match"]> {
  const ranked = candidates.toSorted((left, right) => right.meanSimilarity - left.meanSimilarity);
  for (const { groupId, members } of ranked.slice(0, GROUPS_CHECKED)) {
    const nearest = members.slice(0, WORDINGS_CHECKED);
    if (!nearest.every((member) => member.checkable && member.details === details)) continue;
    if (await model.run("check", { text, others: nearest.map((member) => member.text) }))
      return { groupId, signatures: nearest.map(({ signature }) => signature) };
  }
  return undefined;
}

/** Undefined if the models stopped meanwhile. */
export async function compareWording(
  wording: Wording,
  model: GroupingModel,
  leastSimilarity: number,
): Promise<WordingComparison | undefined> {
  const { checker } = model;
  if (!(await syncIndex(model))) return undefined;
  const phrase = { text: wording.text, options: wording.options };
  const found = await model.run("search", { phrase, scope: scopeOf(wording), leastSimilarity });
  if (!found) return undefined;
  const candidates = await findCandidates(wording, model, found);
  const similar = candidates.filter(({ meanSimilarity }) => meanSimilarity >= leastSimilarity);
  const mayJoin = checker && wording.checkable && !wording.pinned;
  const match = mayJoin ? await findMatch(wording, model, similar) : undefined;
  if (model.state !== "ready") return undefined;
  const lookAlikes = candidates
    .filter(({ groupId }) => groupId !== match?.groupId)
    .slice(0, MOST_OFFERS)
    .flatMap(({ members }) => members.slice(0, 1));
  return { meaning: found.meaning, checker, match, lookAlikes };
}
