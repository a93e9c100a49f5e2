import { isJsonNumber, isJsonObject, type Json, type JsonObject } from "@/lib/platform/json/value";

export type Container = Json[] | JsonObject;

const MOST_COLUMNS = 5;
const LONGEST_CELL = 40;

export function isContainer(value: Json | undefined): value is Container {
  return (Array.isArray(value) || isJsonObject(value)) && Object.keys(value).length > 0;
}

/** How many values it holds, counting no further than `limit`. */
export function sizeOf(value: Json, limit: number): number {
  if (!isContainer(value))
    return typeof value === "string" ? 1 + Math.floor(value.length / 500) : 1;
  let size = 1;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    if (size > limit) break;
    size += sizeOf(item, limit - size);
  }
  return size;
}

function isCell(value: Json | undefined): boolean {
  if (typeof value === "string") return value.length <= LONGEST_CELL && !value.includes("\n");
  return value === null || typeof value === "boolean" || isJsonNumber(value);
}

/** The columns, if this is a list of small records with the same fields. */
export function columnsOf(value: Container): string[] | undefined {
  if (!Array.isArray(value) || !isJsonObject(value[0])) return undefined;
  const columns = Object.keys(value[0]);
  const fits = (row: Json): boolean =>
    isJsonObject(row) &&
    Object.keys(row).length === columns.length &&
    columns.every((name) => Object.hasOwn(row, name) && isCell(row[name]));
  return columns.length > 0 && columns.length <= MOST_COLUMNS && value.every(fits)
    ? columns
    : undefined;
}
