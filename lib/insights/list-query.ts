import type { Filter } from "../escalations/schema/filter";

/** The query string's fields with which `GET /escalations` lists the escalations behind a figure. */
export type ListParameters = Record<string, string>;

export function toListQuery(filter: Filter): ListParameters {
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
