import { CONFIDENCE_BAND, conditionOf, GAP, REVIEW_BAND } from "../../escalations/store/filters";
import { WAYS } from "../../escalations/vocabulary";
import { Prisma } from "../../generated/prisma/client";

const { sql, raw } = Prisma;

// What the ledger keeps of each escalation. The database works out every one of these, from the
// list filters' own conditions, so a figure and the items that it opens cannot disagree.

const milliseconds = (column: string): Prisma.Sql =>
  raw(`(date_part('epoch', e."${column}") * 1000)::int8`);

export const NUMBERS = {
  createdAt: milliseconds("createdAt"),
  closedAt: milliseconds("closedAt"),
  dueAt: milliseconds("dueAt"),
  reviewMs: sql`e."reviewMs"`,
  confidence: sql`e.confidence`,
};

/** The filters that hold or not whoever asks, and whenever. Each becomes one bit. */
export const SETS = {
  ...Object.fromEntries(
    Object.entries({
      only: [
        ...["for_people", "human_decisions", "rule_decisions", "bulk_decisions", "agent_decisions"],
        ...["suggested", "overridden", "within_target", "poor_context", "bounced"],
        ...["misread_input", "rejected", "refused"],
      ],
      status: ["pending", "expired"],
      view: ["not_picked_up"],
      assigned: ["a_person", "a_team", "nobody"],
      way: WAYS,
    }).flatMap(([name, values]) =>
      values.map((value) => [`${name}=${value}`, conditionOf({ [name]: value })]),
    ),
  ),
} as Record<string, Prisma.Sql>;

const BITS = Object.values(SETS).map(
  (condition, bit) => sql`CASE WHEN ${condition} THEN ${raw(String(2 ** bit))} ELSE 0 END`,
);

/** What to break a number down by. Each is named after the filter that opens one value's items. */
export const DIMENSIONS = {
  agent: sql`a.name`,
  kind: sql`e.kind`,
  urgency: sql`e.urgency`,
  gap: GAP,
  tool: sql`e.tool`,
  decidedBy: sql`e."decidedById"`,
  assignee: sql`e."assigneeId"`,
  specialist: sql`e."specialistId"`,
  group: sql`e."groupId"`,
  way: sql`e."overrideWay"`,
  reviewBand: REVIEW_BAND,
  confidenceBand: CONFIDENCE_BAND,
  /** All of an escalation's labels, as JSON. */
  label: sql`to_json(e.labels)::text`,
  restrictedTo: sql`e."restrictedTo"`,
  sets: Prisma.join(BITS, " + "),
};

export type NumberName = keyof typeof NUMBERS;
export type Dimension = keyof typeof DIMENSIONS;

export type Fact = [
  id: string,
  decidedByName: string | null,
  assigneeName: string | null,
  ...values: (string | number | null)[],
];

export const FACT = sql`json_build_array(e.id, e."decidedByName", e."assigneeName",
  ${Prisma.join([...Object.values(NUMBERS), ...Object.values(DIMENSIONS)])})::text`;
