import { CONFIDENCE_BAND, REVIEW_BAND } from "../../escalations/store/filters";
import {
  CONFIDENCE_BANDS,
  OVERRIDE_WAY_LABELS,
  type OverrideWay,
  REVIEW_BANDS,
  URGENCIES,
} from "../../escalations/vocabulary";
import { Prisma } from "../../generated/prisma/client";
import { humanize } from "../../platform/text";

const { sql } = Prisma;

export interface Dimension {
  /** What escalations are grouped by. Those whose value is null are left out. */
  key: Prisma.Sql;
  /** A query for the filter's values that a key stands for, if the key is not itself the value. */
  values?: (key: Prisma.Sql) => Prisma.Sql;
  label?: (value: string) => string | undefined;
  /** Where the value is an id, the columns of an escalation that hold it and its name. */
  namedBy?: { id: string; name: string };
  /** A natural order. Without one, the largest row is first. */
  rank?: (value: string) => number;
}

const DEFINITIONS = {
  agent: { key: sql`e."agentId"`, values: (id) => sql`SELECT name FROM "Agent" WHERE id = ${id}` },
  kind: { key: sql`e.kind`, label: humanize },
  urgency: {
    key: sql`e.urgency`,
    label: humanize,
    rank: (value) => (URGENCIES as readonly string[]).indexOf(value),
  },
  gap: {
    key: sql`e.gap`,
    values: (gap) => sql`SELECT coalesce(${gap}::text, 'none')`,
    label: (gap) => (gap === "none" ? "Not given" : humanize(gap)),
  },
  tool: { key: sql`e.tool` },
  // An escalation counts under each of its labels.
  label: { key: sql`e.labels`, values: (labels) => sql`SELECT DISTINCT unnest(${labels})` },
  specialist: { key: sql`e."specialistId"` },
  assignee: { key: sql`e."assigneeId"`, namedBy: { id: "assigneeId", name: "assigneeName" } },
  decidedBy: { key: sql`e."decidedById"`, namedBy: { id: "decidedById", name: "decidedByName" } },
  way: { key: sql`e."overrideWay"`, label: (way) => OVERRIDE_WAY_LABELS[way as OverrideWay] },
  reviewBand: {
    key: REVIEW_BAND,
    label: (band) => REVIEW_BANDS.labels[Number(band)],
    rank: Number,
  },
  confidenceBand: {
    key: CONFIDENCE_BAND,
    label: (band) => CONFIDENCE_BANDS.labels[Number(band)],
    rank: Number,
  },
} satisfies Record<string, Dimension>;

export type DimensionName = keyof typeof DEFINITIONS;

/** What a figure can be broken down by. Each is named after the filter that lists one value's escalations. */
export const DIMENSIONS: Record<DimensionName, Dimension> = DEFINITIONS;
