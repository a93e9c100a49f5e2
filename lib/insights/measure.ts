import type { Actor } from "../access/actor";
import type { Filter } from "../escalations/schema/filter";
import { conditionOf, whereOf } from "../escalations/store/filters";
import { ESCALATIONS } from "../escalations/store/row";
import { Prisma } from "../generated/prisma/client";
import { db } from "../platform/db";

const { sql, raw } = Prisma;

export type Columns = Record<string, Prisma.Sql>;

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

/** Aggregates over a list filter, in the database. For one group or finding: the ledger serves the rest. */
export class Measurer {
  constructor(readonly actor: Actor) {}

  count(filter: Filter = {}): Prisma.Sql {
    return sql`(count(*) FILTER (WHERE ${conditionOf(filter, this.actor)}))::int`;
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
