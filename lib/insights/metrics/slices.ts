import { WAYS, type Way } from "../../escalations/vocabulary";
import type { Dimension } from "../ledger/facts";
import type { Part, Rows } from "../ledger/rows";
import { sum } from "../ledger/scans";
import type { Picked } from "./activity";
import { LABELLINGS } from "./labels";
import { ratio } from "./period";
import type { RateSlice, Slice } from "./schema";
import { CLOSED } from "./totals";

export const MOST_ROWS = 200;

/** An escalation counts under each of its labels. */
function splitByLabel(rows: Rows): Part[] {
  const labels = new Map<string, Rows[]>();
  for (const part of rows.split("label")) {
    for (const label of new Set<string>(JSON.parse(part.value))) {
      labels.get(label)?.push(part.rows) ?? labels.set(label, [part.rows]);
    }
  }
  return [...labels]
    .map(([value, parts]) => ({
      value,
      parts,
      size: parts.reduce((total, { size }) => total + size, 0),
    }))
    .sort((left, right) => right.size - left.size)
    .slice(0, MOST_ROWS)
    .map(({ value, parts }) => ({ value, rows: rows.joining(parts) }));
}

function sliceBy<Extra>(
  picked: Picked,
  by: Dimension,
  describe: (rows: Rows) => Extra,
  least = 1,
): (Omit<Slice, "count"> & Extra)[] {
  const { label, rank } = LABELLINGS[by] ?? {};
  const parts =
    by === "label" ? splitByLabel(picked.rows) : picked.rows.split(by, { most: MOST_ROWS, least });
  const order = (left: Part, right: Part): number =>
    rank
      ? rank(left.value) - rank(right.value)
      : right.rows.size - left.rows.size || (left.value < right.value ? -1 : 1);
  return parts.sort(order).map(({ value, rows }) => ({
    label: label?.(value) ?? rows.table.names.get(value)?.name ?? value,
    ...describe(rows),
    items: picked.itemsWhere({ [by]: value }),
  }));
}

export function countsBy(picked: Picked, by: Dimension, least?: number): Slice[] {
  return sliceBy(picked, by, ({ size }) => ({ count: size }), least);
}

export function ratesBy(suggested: Picked, by: Dimension): RateSlice[] {
  return sliceBy(suggested, by, (rows) => {
    const overridden = rows.count(CLOSED.overridden);
    const stated = rows.values("confidence");
    return {
      overridden,
      of: rows.size,
      rate: ratio(overridden, rows.size),
      ways: Object.fromEntries(WAYS.map((way) => [way, rows.count({ way })])) as Record<
        Way,
        number
      >,
      meanConfidence: ratio(sum(stated), stated.length),
    };
  });
}
