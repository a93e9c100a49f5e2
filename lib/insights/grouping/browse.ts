import { z } from "zod";
import type { MemberActor } from "../../access/actor";
import { type Group, Prisma } from "../../generated/prisma/client";
import { db } from "../../platform/db";
import { parseInput } from "../../platform/input/parse";
import { aggregateEscalations, countWhere } from "../aggregate";
import { findGroup } from "./find-group";

const { sql } = Prisma;

const MOST_LISTED = 100;
const MOST_FOUND = 10;

export interface GroupWording {
  /** The latest escalation worded this way, and its title. */
  id: string;
  title: string;
  count: number;
}

export interface FoundGroup {
  id: string;
  title: string;
  count: number;
}

export interface GroupDetail {
  id: string;
  title: string;
  wordings: GroupWording[];
}

/** A merged group reads as the one that took it in, with that one's id. */
export async function readGroup(actor: MemberActor, id: string): Promise<GroupDetail> {
  const group = await findGroup(db(), actor, id);
  const latest = (column: string): Prisma.Sql =>
    sql`(array_agg(${Prisma.raw(column)} ORDER BY e.id DESC))[1]`;
  const wordings = await aggregateEscalations<GroupWording>(actor, {
    filter: { group: group.id },
    groupBy: { signature: sql`e.signature` },
    columns: { count: countWhere(), id: latest("e.id"), title: latest("e.title") },
    top: MOST_LISTED,
  });
  return { id: group.id, title: group.title, wordings };
}

/** Groups with an escalation whose title has these words, largest first. */
export function searchGroups(actor: MemberActor, query: unknown): Promise<FoundGroup[]> {
  const { q } = parseInput(z.object({ q: z.string().min(1).max(200) }), query);
  return aggregateEscalations(actor, {
    filter: { q },
    join: sql`JOIN "Group" found ON found.id = e."groupId"`,
    groupBy: { id: sql`found.id`, title: sql`found.title` },
    columns: { count: countWhere() },
    top: MOST_FOUND,
  });
}

type Described = Pick<Group, "title" | "kind" | "repeats">;

/** Unauthorised: the ids come from escalations that the reader may see. */
export async function groupsWithIds(ids: string[]): Promise<Map<string, Described>> {
  const select = { id: true, title: true, kind: true, repeats: true };
  const groups =
    ids.length > 0 ? await db().group.findMany({ where: { id: { in: ids } }, select }) : [];
  return new Map(groups.map((group) => [group.id, group]));
}
