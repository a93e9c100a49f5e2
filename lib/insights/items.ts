import type { Filter } from "../escalations/schema/filter";

/** A filter as a query string's fields. Given to the list of escalations, it opens a figure's items. */
export type Items = Record<string, string>;

export function itemsOf(filter: Filter): Items {
  const given = Object.entries({ ...filter, test: false }).filter(
    ([, value]) => value !== undefined,
  );
  return Object.fromEntries(
    given.map(([name, value]) => [
      name,
      value instanceof Date ? value.toISOString() : String(value),
    ]),
  );
}
