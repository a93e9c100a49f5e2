import type { MemberActor } from "../../access/actor";
import type { Filter } from "../../escalations/schema/filter";
import { conditionOf } from "../../escalations/store/filters";
import { OVERRIDE_WAYS, type OverrideWay } from "../../escalations/vocabulary";
import { Prisma } from "../../generated/prisma/client";
import { queryReport } from "../../platform/db";
import { firstIdAt } from "../../platform/ids";
import { toListQuery } from "../list-query";
import {
  type Breakdown,
  type BreakdownRow,
  type Measures,
  readBreakdownRows,
} from "./breakdown-query";
import { DIMENSIONS, type Dimension } from "./dimensions";
import { ratio } from "./period";
import type { RateSlice, Slice } from "./schema";
import { CLOSED } from "./timeline";

const { sql, raw } = Prisma;

/** Facts hold no names, so each comes from the newest escalation that was counted under its id. */
async function readNames(
  member: MemberActor,
  { namedBy }: Dimension,
  rows: BreakdownRow[],
): Promise<Map<string, string | null>> {
  if (!namedBy || rows.length === 0) return new Map();
  const wanted = rows.map(({ value, lastRaisedAt }) => ({
    id: value,
    from: firstIdAt(lastRaisedAt),
    to: firstIdAt(new Date(lastRaisedAt.getTime() + 1)),
  }));
  const found = await queryReport<{ id: string; name: string | null }>(sql`
    SELECT w.id, (
      SELECT ${raw(`e."${namedBy.name}"`)} FROM "Escalation" e
      WHERE e."organizationId" = ${member.organization.id}::uuid AND e.id >= w.from AND e.id < w.to
        AND ${raw(`e."${namedBy.id}"`)} IS NOT DISTINCT FROM w.id LIMIT 1) AS name
    FROM json_to_recordset(${JSON.stringify(wanted)}::json) AS w(id uuid, "from" uuid, "to" uuid)`);
  return new Map(found.map(({ id, name }) => [id, name]));
}

async function breakDown<Name extends string, Totals, Figures>(
  member: MemberActor,
  filter: Filter,
  breakdowns: Record<Name, Breakdown>,
  figuresOf: (row: BreakdownRow & Totals) => Figures,
  measures?: Measures,
): Promise<Record<Name, (Omit<Slice, "count"> & Figures)[]>> {
  const all = await readBreakdownRows<Totals>(member, filter, Object.values(breakdowns), measures);
  const tables = Object.entries<Breakdown>(breakdowns).map(async ([name, { by, among }], index) => {
    const { label, rank } = DIMENSIONS[by];
    const rows = all.filter(({ breakdown }) => breakdown === index);
    if (rank) rows.sort((left, right) => rank(left.value) - rank(right.value));
    const names = await readNames(member, DIMENSIONS[by], rows);
    const slices = rows.map((row) => ({
      label: label?.(row.value) ?? names.get(row.value) ?? row.value,
      ...figuresOf(row),
      items: toListQuery({ ...filter, ...among, [by]: row.value }),
    }));
    return [name, slices];
  });
  return Object.fromEntries(await Promise.all(tables));
}

/** Counts the escalations that the filter picks, by several dimensions at once. */
export function countBy<Name extends string>(
  member: MemberActor,
  filter: Filter,
  breakdowns: Record<Name, Breakdown>,
): Promise<Record<Name, Slice[]>> {
  return breakDown(member, filter, breakdowns, ({ count }) => ({ count }));
}

interface OverrideTotals extends Record<OverrideWay, number> {
  overridden: number;
  meanConfidence: number | null;
}

function sumCountsWhere(filter: Filter): Prisma.Sql {
  return sql`coalesce(sum(e.count) FILTER (WHERE ${conditionOf(filter)}), 0)::int`;
}

// Splitting by the way is several times quicker than testing every escalation for each way.
const OVERRIDE_MEASURES: Measures = {
  splitBy: { overridden: sql`e.overridden`, overrideWay: sql`e."overrideWay"` },
  subtotals: { confidence: sql`sum(e.confidence)`, stated: sql`count(e.confidence)` },
  totals: {
    overridden: sumCountsWhere(CLOSED.overridden),
    meanConfidence: sql`sum(e.confidence) / nullif(sum(e.stated), 0)`,
    ...Object.fromEntries(OVERRIDE_WAYS.map((way) => [way, sumCountsWhere({ way })])),
  },
};

/** The override rate of the judged suggestions that the filter picks, by several dimensions at once. */
export function rateOverridesBy<Name extends string>(
  member: MemberActor,
  filter: Filter,
  breakdowns: Record<Name, Breakdown>,
): Promise<Record<Name, RateSlice[]>> {
  const figuresOf = (row: BreakdownRow & OverrideTotals) => ({
    overridden: row.overridden,
    of: row.count,
    rate: ratio(row.overridden, row.count),
    ways: Object.fromEntries(OVERRIDE_WAYS.map((way) => [way, row[way]])) as Record<
      OverrideWay,
      number
    >,
    meanConfidence: row.meanConfidence,
  });
  const suggested = { ...filter, ...CLOSED.suggested };
  return breakDown(member, suggested, breakdowns, figuresOf, OVERRIDE_MEASURES);
}
