import { now } from "../../clock";
import type { Filter } from "../../escalations/schema/filter";
import { Prisma } from "../../generated/prisma/client";
import type { Columns, Measurer } from "../measure";

const { sql } = Prisma;

const MOST_OF_A_KIND = 200;

export interface Cost {
  waitingSeconds: number;
  reviewSeconds: number;
  count: number;
  /** Null where there are several. */
  agent: string | null;
  /** The one best suited to draft a fix from: the latest that a person decided, or else the latest. */
  example: string;
}

/** What each set of escalations has cost people, dearest first. */
export function costsBy<Extra>(
  measurer: Measurer,
  filter: Filter,
  by: Columns,
  extra: Columns = {},
): Promise<(Cost & Extra)[]> {
  const latest = sql`max(e.id::text COLLATE "C")`;
  return measurer.measure({
    filter,
    by,
    top: MOST_OF_A_KIND,
    columns: {
      waitingSeconds: sql`round(sum(date_part('epoch', coalesce(e."closedAt", ${now()}) - e."createdAt")))`,
      reviewSeconds: sql`round(coalesce(sum(e."reviewMs"), 0)::float8 / 1000)`,
      count: measurer.count(),
      agent: sql`CASE WHEN min(a.name) = max(a.name) THEN min(a.name) END`,
      example: sql`coalesce(${measurer.over({ only: "human_decisions" }, latest)}, ${latest})`,
      ...extra,
    },
  });
}

export function costOf({
  agent,
  count,
  waitingSeconds,
  reviewSeconds,
}: Cost): Omit<Cost, "example"> {
  return { agent, count, waitingSeconds, reviewSeconds };
}
