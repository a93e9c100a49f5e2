import type { Actor } from "../access/actor";
import type { Filter } from "../escalations/schema/filter";
import { FACTS } from "../escalations/store/facts";
import { conditionOf, whereOf } from "../escalations/store/filters";
import { ESCALATIONS } from "../escalations/store/row";
import { Prisma } from "../generated/prisma/client";
import { db, queryReport } from "../platform/db";

const { sql, raw } = Prisma;

const FACTS_SETTINGS = [
  // The planner estimates a union badly. It would read the facts once for each group that it joins
  // them to, and sort a million rows to count a few values.
  "enable_nestloop=off",
  "enable_sort=off",
  // A dashboard already runs several queries at once. Workers would only take more cores from agents.
  "max_parallel_workers_per_gather=0",
];

/** SQL expressions, by the name that each has in the result. */
export type Columns = Record<string, Prisma.Sql>;

/** A query that counts what a list with the same filter shows, apart from tests. */
export interface Aggregation {
  filter: Filter;
  /** A further condition, for what one filter cannot say. */
  where?: Prisma.Sql;
  /** More tables to select from. */
  join?: Prisma.Sql;
  /** The result has one row for each combination of these. */
  groupBy?: Columns;
  columns: Columns;
  /** Leaves out the rows that stand for fewer escalations than this. */
  minCount?: number;
  /** Keeps this many rows, those in which the first of `columns` is largest, in that order. */
  top?: number;
}

/** As `top`, sorts the rows and keeps them all. */
export const ALL_ROWS = Number.MAX_SAFE_INTEGER;

export function countWhere(filter: Filter = {}): Prisma.Sql {
  if (Object.keys(filter).length === 0) return sql`count(*)::int`;
  return sql`(count(*) FILTER (WHERE ${conditionOf(filter)}))::int`;
}

export function selectList(columns: Columns): Prisma.Sql {
  return Prisma.join(
    Object.entries(columns).map(([name, value]) => sql`${value} AS ${raw(`"${name}"`)}`),
  );
}

function buildQuery(source: string, actor: Actor, aggregation: Aggregation): Prisma.Sql {
  const { filter, where, join, groupBy = {}, columns, minCount, top } = aggregation;
  const keys = Object.keys(groupBy).map((_name, index) => index + 1);
  const grouping = sql`GROUP BY ${raw(String(keys))} HAVING count(*) >= ${minCount ?? 1}`;
  const ranking = sql`ORDER BY ${raw(`${keys.length + 1} DESC, ${keys}`)} LIMIT ${top}`;
  return sql`
    SELECT ${selectList({ ...groupBy, ...columns })} FROM ${raw(source)} ${join ?? Prisma.empty}
    WHERE ${whereOf(actor, { ...filter, test: false })} AND (${where ?? sql`TRUE`})
    ${keys.length > 0 ? grouping : Prisma.empty} ${top === undefined ? Prisma.empty : ranking}`;
}

/** The query of `aggregateFacts`, for use inside a larger one. */
export function factsQuery(actor: Actor, aggregation: Aggregation): Prisma.Sql {
  return buildQuery(FACTS, actor, aggregation);
}

/** Runs a query that is or contains a `factsQuery`. */
export function queryFacts<Row>(query: Prisma.Sql): Promise<Row[]> {
  return queryReport(query, FACTS_SETTINGS);
}

/** Quick over any number of escalations, but it can use only the columns of `EscalationFacts`. */
export function aggregateFacts<Row>(actor: Actor, aggregation: Aggregation): Promise<Row[]> {
  return queryFacts(factsQuery(actor, aggregation));
}

/**
 * Can use every column, but reads whole rows. Use it where an index narrows them to a few.
 * It does not queue behind reports, since pages other than dashboards use it too.
 */
export function aggregateEscalations<Row>(actor: Actor, aggregation: Aggregation): Promise<Row[]> {
  return db().$queryRaw(buildQuery(ESCALATIONS, actor, aggregation));
}

export async function countEscalationsMatching(actor: Actor, filter: Filter): Promise<number> {
  const columns = { count: countWhere() };
  const [row] = await aggregateEscalations<{ count: number }>(actor, { filter, columns });
  return row?.count ?? 0;
}
