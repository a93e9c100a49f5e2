import { z } from "zod";
import { Prisma } from "../../generated/prisma/client";
import { db } from "../../platform/db";
import { invalid } from "../../platform/errors";
import type { Page } from "../schema/escalation";
import { URGENCIES } from "../vocabulary";
import type { ColumnSelection, EscalationRow } from "./row";

// A page of large escalations ends early, so that no reply runs to hundreds of megabytes.
const PAGE_BYTES = 8 * 1024 * 1024;

type Position = Pick<EscalationRow, "id" | "urgency" | "closedAt">;

export interface Order {
  /** Sorted by this column and then by id, which is age. */
  by?: "urgency" | "closedAt";
  direction: "ASC" | "DESC";
}

export interface PageQuery extends ColumnSelection {
  conditions: Prisma.Sql[];
  order: Order;
  limit: number;
  cursor?: string;
}

const CURSORS = {
  id: z.tuple([z.uuid()]),
  urgency: z.tuple([z.uuid(), z.enum(URGENCIES)]),
  closedAt: z.tuple([z.uuid(), z.iso.datetime().regex(/^[12]/)]),
};

function cursorAt(row: Position, { by }: Order): string {
  const value = by === "closedAt" ? row.closedAt?.toISOString() : row.urgency;
  return Buffer.from(by ? `${row.id} ${value}` : row.id).toString("base64url");
}

function after(cursor: string, { by, direction }: Order): Prisma.Sql {
  const { data } = CURSORS[by ?? "id"].safeParse(
    Buffer.from(cursor, "base64url").toString().split(" "),
  );
  if (!data) throw invalid("cursor", "Expected the `next` of an earlier page of this list.");
  const [id, value] = data;
  const beyond = Prisma.raw(direction === "ASC" ? ">" : "<");
  if (!by) return Prisma.sql`e.id ${beyond} ${id}::uuid`;
  const type = Prisma.raw(by === "urgency" ? `"Urgency"` : "timestamptz");
  return Prisma.sql`(e.${Prisma.raw(`"${by}"`)}, e.id) ${beyond} (${value}::${type}, ${id}::uuid)`;
}

/** The query's conditions, from its cursor on. */
export function conditionsFromCursor({ conditions, cursor, order }: PageQuery): Prisma.Sql[] {
  return cursor ? [...conditions, after(cursor, order)] : conditions;
}

export function sortingOf({ by, direction }: Order): Prisma.Sql {
  const columns = by ? [by, "id"] : ["id"];
  return Prisma.raw(columns.map((name) => `e."${name}" ${direction}`).join(", "));
}

export async function readPage<Item extends Position>(query: PageQuery): Promise<Page<Item>> {
  const { order, limit } = query;
  const [conditions, sorting] = [conditionsFromCursor(query), sortingOf(order)];
  const rows = await db().$queryRaw<(Item & { found: number })[]>`
    SELECT * FROM (
      SELECT *, (count(*) OVER ())::int AS found,
        (sum(bytes) OVER (ORDER BY ${sorting}) - bytes)::float8 AS "bytesBefore"
      FROM (
        SELECT ${Prisma.raw(query.columns)}, ${Prisma.raw(query.bytes)} AS bytes
        FROM ${Prisma.raw(query.from)}
        WHERE ${Prisma.join(conditions, " AND ")}
        ORDER BY ${sorting} LIMIT ${limit + 1}
      ) e
    ) e
    WHERE "bytesBefore" < ${PAGE_BYTES} ORDER BY ${sorting} LIMIT ${limit}`;
  const last = rows.at(-1);
  return { items: rows, next: last && last.found > rows.length ? cursorAt(last, order) : null };
}
