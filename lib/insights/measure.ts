import type { Actor } from "../access/actor";
import { db } from "../db";
import type { Filter } from "../escalations/schema/filter";
import { conditionOf, whereOf } from "../escalations/store/filters";
import { ESCALATIONS } from "../escalations/store/row";
import { Prisma } from "../generated/prisma/client";

const { sql, raw } = Prisma;

export type Columns = Record<string, Prisma.Sql>;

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

interface Measurement {
  filter: Filter;
  columns: Columns;
  /** One row for each value of these. */
  by?: Columns;
  /** More to select from, such as each of an escalation's labels. */
  join?: Prisma.Sql;
  /** Keeps this many rows, those in which the first of `columns` is largest. */
  top?: number;
}

/** Every number is an aggregate over a list filter, so a figure and its items cannot disagree. */
export class Measurer {
  constructor(readonly actor: Actor) {}

  count(filter: Filter = {}): Prisma.Sql {
    return sql`(count(*) FILTER (WHERE ${conditionOf(this.actor, filter)}))::int`;
  }

  /** Any other aggregate, over the rows that the filter picks. */
  over(filter: Filter, aggregate: Prisma.Sql): Prisma.Sql {
    return sql`${aggregate} FILTER (WHERE ${conditionOf(this.actor, filter)})`;
  }

  /** Tests never count. */
  measure<Row>({ filter, columns, by = {}, join, top }: Measurement): Promise<Row[]> {
    const named = Object.entries({ ...by, ...columns }).map(
      ([name, value]) => sql`${value} AS ${raw(`"${name}"`)}`,
    );
    const keys = Object.keys(by).map((_name, index) => index + 1);
    const grouping =
      keys.length > 0 ? `GROUP BY ${keys} ORDER BY ${keys.length + 1} DESC, ${keys}` : "";
    return db().$queryRaw<Row[]>`
      SELECT ${Prisma.join(named)} FROM ${raw(ESCALATIONS)} ${join ?? Prisma.empty}
      WHERE ${whereOf(this.actor, { ...filter, test: false })}
      ${raw(grouping)} LIMIT ${top ?? null}`;
  }

  async total<Row>(filter: Filter, columns: Columns): Promise<Row> {
    const [row] = await this.measure<Row>({ filter, columns });
    return row as Row;
  }
}
