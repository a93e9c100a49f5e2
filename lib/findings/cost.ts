import type { Filter } from "../escalations/schema/filter";
import { conditionOf } from "../escalations/store/filters";
import { Prisma } from "../generated/prisma/client";
import { countWhere } from "../insights/aggregate";
import { now } from "../platform/clock";
import type { DetectedFinding } from "./schema";

const { sql, raw } = Prisma;

export const MOST_OF_A_KIND = 200;

/** What some escalations have cost people. */
export type Cost = Pick<DetectedFinding, "count" | "waitingSeconds" | "reviewSeconds">;

/** Waiting comes first, so that an aggregation sorts by how long agents were kept waiting. */
export function costColumns(filter: Filter = {}): Record<keyof Cost, Prisma.Sql> {
  const matching = sql`FILTER (WHERE ${conditionOf(filter)})`;
  const waited = sql`sum(coalesce(e."closedAt", ${now()}) - e."createdAt") ${matching}`;
  return {
    waitingSeconds: sql`round(coalesce(extract(epoch FROM ${waited}), 0))::float8`,
    reviewSeconds: sql`round(coalesce(sum(e."reviewMs") ${matching}, 0) / 1000.0)::float8`,
    count: countWhere(filter),
  };
}

/** The same as one column, for a query that works out several costs in each row. */
export function costWhere(filter: Filter): Prisma.Sql {
  const fields = Object.entries(costColumns(filter)).map(
    ([name, value]) => sql`${raw(`'${name}'`)}, ${value}`,
  );
  return sql`json_build_object(${Prisma.join(fields)})`;
}
