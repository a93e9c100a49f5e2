import type { Filter } from "../../escalations/schema/filter";
import { WAYS, type Way } from "../../escalations/vocabulary";
import { Prisma } from "../../generated/prisma/client";
import { type Columns, itemsOf, type Measurer } from "../measure";
import { type DimensionName, dimension } from "./dimensions";
import { ratio } from "./period";
import type { RateSlice, Slice } from "./schema";
import { CLOSED } from "./totals";

export const MOST_ROWS = 200;

type Sliced<Extra> = Slice & Extra;

async function sliceBy<Extra>(
  measurer: Measurer,
  filter: Filter,
  by: DimensionName,
  extra: Columns = {},
): Promise<Sliced<Extra>[]> {
  const { value, name, join, label = String, rank } = dimension(by);
  const rows = await measurer.measure<{
    value: string | number | null;
    name?: string;
    count: number;
  }>({
    filter,
    by: { value },
    columns: { count: measurer.count(), ...(name && { name }), ...extra },
    join,
    top: MOST_ROWS + 1,
  });
  const present = rows.filter((row) => row.value !== null).slice(0, MOST_ROWS);
  if (rank) present.sort((left, right) => rank(String(left.value)) - rank(String(right.value)));
  return present.map(({ value: own, name: named, ...counted }) => ({
    label: named ?? label(String(own)),
    ...counted,
    items: itemsOf({ ...filter, [by]: own }),
  })) as Sliced<Extra>[];
}

export function countsBy(measurer: Measurer, filter: Filter, by: DimensionName): Promise<Slice[]> {
  return sliceBy(measurer, filter, by);
}

export async function ratesBy(
  measurer: Measurer,
  closed: Filter,
  by: DimensionName,
): Promise<RateSlice[]> {
  type Counted = Record<Way | "overridden", number> & { meanConfidence: number | null };
  const rows = await sliceBy<Counted>(measurer, { ...closed, ...CLOSED.suggested }, by, {
    overridden: measurer.count(CLOSED.overridden),
    meanConfidence: Prisma.sql`avg(e.confidence)`,
    ...Object.fromEntries(WAYS.map((way) => [way, measurer.count({ way })])),
  });
  return rows.map(({ label, count, overridden, meanConfidence, items, ...ways }) => ({
    label,
    overridden,
    of: count,
    rate: ratio(overridden, count),
    ways,
    meanConfidence,
    items,
  }));
}
