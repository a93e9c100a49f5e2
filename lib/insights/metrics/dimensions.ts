import type { Filter } from "../../escalations/schema/filter";
import { CONFIDENCE_BAND, GAP, REVIEW_BAND } from "../../escalations/store/filters";
import {
  CONFIDENCE_BANDS,
  REVIEW_BANDS,
  URGENCIES,
  WAY_LABELS,
} from "../../escalations/vocabulary";
import { Prisma } from "../../generated/prisma/client";
import { humanize } from "../../text";

const { sql } = Prisma;

/** Something to break a number down by. Its name is the filter that opens one row's items. */
interface Dimension {
  value: Prisma.Sql;
  /** An aggregate that names the row, where its value is an id. */
  name?: Prisma.Sql;
  label?: (value: string) => string;
  join?: Prisma.Sql;
  /** A natural order. Without one, the largest row is first. */
  rank?: (value: string) => number;
}

export const DIMENSIONS = {
  agent: { value: sql`a.name` },
  kind: { value: sql`e.kind`, label: humanize },
  urgency: {
    value: sql`e.urgency`,
    label: humanize,
    rank: (value) => (URGENCIES as readonly string[]).indexOf(value),
  },
  gap: { value: GAP, label: (gap) => (gap === "none" ? "Not given" : humanize(gap)) },
  tool: { value: sql`e.tool` },
  label: { value: sql`l.label`, join: sql`CROSS JOIN unnest(e.labels) AS l(label)` },
  decidedBy: { value: sql`e."decidedById"`, name: sql`max(e."decidedByName")` },
  assignee: { value: sql`e."assigneeId"`, name: sql`max(e."assigneeName")` },
  specialist: {
    value: sql`e."specialistId"`,
    name: sql`(SELECT name FROM "Agent" WHERE id = e."specialistId")`,
  },
  group: { value: sql`e."groupId"`, name: sql`max(g.title)` },
  way: { value: sql`e."overrideWay"`, label: (way) => WAY_LABELS[way as keyof typeof WAY_LABELS] },
  reviewBand: {
    value: REVIEW_BAND,
    label: (band) => REVIEW_BANDS.labels[Number(band)] ?? "",
    rank: Number,
  },
  confidenceBand: {
    value: CONFIDENCE_BAND,
    label: (band) => CONFIDENCE_BANDS.labels[Number(band)] ?? "",
    rank: Number,
  },
} satisfies { [Name in keyof Filter]: Dimension };

export type DimensionName = keyof typeof DIMENSIONS;

export function dimension(name: DimensionName): Dimension {
  return DIMENSIONS[name];
}
