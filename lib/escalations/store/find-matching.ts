import { Prisma } from "../../generated/prisma/client";
import { db } from "../../platform/db";
import { conditionsFromCursor, type PageQuery, sortingOf } from "./page";
import { ESCALATIONS, JOINS } from "./row";

const { raw } = Prisma;

const FIRST_TRIED = 3000;
const MOST_TRIED = 30_000;

/**
 * The ids for one page, where the planner cannot tell how many rows meet `doubtful`: words and
 * flags. If it is common, the list's first rows fill the page. If not, its own index is quick.
 */
export async function findMatchingIds(query: PageQuery, doubtful: Prisma.Sql): Promise<string[]> {
  const plain = Prisma.join(conditionsFromCursor(query), " AND ");
  const sorting = sortingOf(query.order);
  const wanted = query.limit + 1;
  const amongFirst = (count: number): Promise<{ id: string }[]> => db().$queryRaw`
    SELECT e.id FROM (SELECT * FROM "Escalation" e WHERE ${plain} ORDER BY ${sorting} LIMIT ${count}) e
    ${raw(JOINS)} WHERE ${doubtful} ORDER BY ${sorting} LIMIT ${wanted}`;
  let found = await amongFirst(FIRST_TRIED);
  const isPromising = (found.length * MOST_TRIED) / FIRST_TRIED >= wanted;
  if (found.length < wanted && isPromising) found = await amongFirst(MOST_TRIED);
  if (found.length < wanted) {
    // The offset keeps the planner from walking the whole list in the hope of stopping early.
    found = await db().$queryRaw`
      SELECT e.id FROM (
        SELECT e.id, e.urgency, e."closedAt" FROM ${raw(ESCALATIONS)} WHERE ${plain} AND ${doubtful} OFFSET 0
      ) e ORDER BY ${sorting} LIMIT ${wanted}`;
  }
  return found.map(({ id }) => id);
}
