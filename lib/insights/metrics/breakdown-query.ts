import type { MemberActor } from "../../access/actor";
import type { Filter } from "../../escalations/schema/filter";
import { conditionOf } from "../../escalations/store/filters";
import { Prisma } from "../../generated/prisma/client";
import { type Columns, countWhere, factsQuery, queryFacts, selectList } from "../aggregate";
import { DIMENSIONS, type DimensionName } from "./dimensions";

const { sql, raw, join } = Prisma;

export const MOST_ROWS = 200;

export interface Breakdown {
  by: DimensionName;
  /** Narrows the escalations for this breakdown alone. */
  among?: Filter;
}

/** What to work out for each value, beside its count. */
export interface Measures {
  /** Each value's escalations are first split by these into subtotals. */
  splitBy: Columns;
  /** Aggregates over the escalations in a subtotal. */
  subtotals: Columns;
  /** Aggregates over a value's subtotals, which are the table `e` and each have a `count`. */
  totals: Columns;
}

export interface BreakdownRow {
  /** The place of its breakdown among those asked for. */
  breakdown: number;
  value: string;
  count: number;
  lastRaisedAt: Date;
}

const NO_MEASURES: Measures = { splitBy: {}, subtotals: {}, totals: {} };

/** One pass over the facts makes a subtotal for each combination of the breakdowns' keys. */
function subtotalsQuery(
  member: MemberActor,
  filter: Filter,
  breakdowns: Breakdown[],
  { splitBy, subtotals }: Measures,
): Prisma.Sql {
  const conditions = breakdowns.map(({ among = {} }) => conditionOf(among));
  const keys = breakdowns.flatMap(({ by, among }, index) => [
    [`key${index}`, DIMENSIONS[by].key],
    ...(among ? [[`among${index}`, conditionOf(among)]] : []),
  ]);
  return factsQuery(member, {
    filter,
    where: join(conditions, " OR "),
    groupBy: { ...Object.fromEntries(keys), ...splitBy },
    columns: { count: countWhere(), lastRaisedAt: sql`max(e."createdAt")`, ...subtotals },
  });
}

function totalsQuery({ by, among }: Breakdown, index: number, totals: Columns): Prisma.Sql {
  const key = raw(`e.key${index}`);
  const values = DIMENSIONS[by].values?.(key) ?? sql`SELECT ${key}`;
  const columns = selectList({
    breakdown: raw(String(index)),
    value: sql`v.value::text COLLATE "C"`,
    count: sql`sum(e.count)::int`,
    lastRaisedAt: sql`max(e."lastRaisedAt")`,
    ...totals,
  });
  return sql`(
    SELECT ${columns} FROM subtotals e, LATERAL (${values}) v(value)
    WHERE v.value IS NOT NULL AND ${raw(among ? `e.among${index}` : "TRUE")}
    GROUP BY v.value ORDER BY count DESC, value LIMIT ${MOST_ROWS})`;
}

/**
 * The largest rows of each breakdown, largest first. Breakdowns that are read together share one
 * pass over the facts, which is quick as long as their values occur in few combinations.
 */
export function readBreakdownRows<Totals>(
  member: MemberActor,
  filter: Filter,
  breakdowns: Breakdown[],
  measures = NO_MEASURES,
): Promise<(BreakdownRow & Totals)[]> {
  const totals = breakdowns.map((one, index) => totalsQuery(one, index, measures.totals));
  return queryFacts(sql`
    WITH subtotals AS (${subtotalsQuery(member, filter, breakdowns, measures)})
    ${join(totals, " UNION ALL ")} ORDER BY count DESC, value`);
}
