import { Temporal } from "temporal-polyfill";
import { z } from "zod";
import { agentNameField } from "../../access/fields";
import { OVERRIDE_WAYS } from "../../escalations/vocabulary";
import { oneOf, timestampField } from "../../platform/input/fields";
import { exactObject } from "../../platform/input/objects";
import { describeValue } from "../../platform/input/parse";

export const SECTIONS = ["overview", "backlog", "overrides", "volume"] as const;

// Intl also takes ambiguous abbreviations such as IST, which the calendar then refuses.
function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(Temporal.Now.zonedDateTimeISO(timeZone));
  } catch {
    return false;
  }
}

export const metricsQuery = exactObject({
  agent: agentNameField.optional(),
  from: timestampField.optional().describe("By default, 30 days before to."),
  to: timestampField.optional().describe("By default, now."),
  timeZone: z
    .string()
    .trim()
    .refine(isTimeZone, {
      error: ({ input }) =>
        `Expected a time zone such as Europe/Paris, but got ${describeValue(input)}.`,
    })
    .default("UTC")
    .describe("Where the days of the series begin."),
  section: oneOf(SECTIONS).optional().describe("Leaves out the other sections."),
});

const count = z.int();
const seconds = z.number().nullable();
const rate = z
  .number()
  .nullable()
  .describe("From 0 to 1. Null where there is nothing to divide by.");
const items = z
  .record(z.string(), z.string())
  .describe("The query for GET /escalations that lists them.");

const overrideRate = { overridden: count, of: count, rate };

const slice = z.object({ label: z.string(), count, items }).meta({ id: "Slice" });

const rateSlice = z
  .object({
    label: z.string(),
    ...overrideRate,
    ways: z.record(z.enum(OVERRIDE_WAYS), count),
    meanConfidence: rate,
    items,
  })
  .meta({ id: "RateSlice" });

const totals = z.object({
  from: z.iso.datetime(),
  to: z.iso.datetime(),
  raised: count,
  closed: count,
  pending: count.describe("At the end of the range."),
  longPending: count,
  oldestPending: seconds.describe("The age of the oldest that still waits."),
  humanDecisions: count.describe("Returns are not decisions."),
  bulkDecisions: count.describe("Human decisions that were given to several at once."),
  ruleDecisions: count,
  expired: count,
  notPickedUp: count.describe("Decided in the range, and still unread by the agent."),
  override: z.object(overrideRate),
  timeToAnswer: z.object({ p50: seconds, p90: seconds }).describe("Of human decisions."),
  withinTarget: z.object({ met: count, of: count, rate }).describe("Of human decisions."),
  saved: z
    .object({ waiting: seconds, review: seconds })
    .describe("An estimate: rule decisions times the median for human ones."),
  items: z.record(z.string(), items).describe("For each count above."),
});

const point = z
  .object({
    from: z.iso.datetime(),
    to: z.iso.datetime(),
    raised: count,
    closed: count,
    pending: count.describe("At its end."),
    ruleDecisions: count,
    ...overrideRate,
    items: z.record(z.string(), items),
  })
  .meta({ id: "Point" });

const overview = z.object({
  flags: z
    .array(slice)
    .describe(
      "What is long pending now, and what was raised in the range and is now flagged as repeated or should have acted.",
    ),
  longPendingByAgent: z.array(slice),
  repeatedByAgent: z.array(slice),
  shouldHaveActedByAgent: z.array(slice),
});

const backlog = z.object({
  byAge: z.array(slice),
  byUrgency: z.array(slice),
  byAgent: z.array(slice),
  byAssignee: z.array(slice),
  byTeam: z.array(slice),
  oldest: z.array(
    z.object({ id: z.uuid(), title: z.string(), agent: z.string(), age: z.number() }),
  ),
});

const rates = z.array(rateSlice);

const overrides = z.object({
  byWay: z.array(slice),
  byAgent: rates,
  byTool: rates,
  byGap: rates,
  byLabel: rates,
  byReviewer: rates,
  byReviewTime: rates,
  byConfidence: rates,
});

const volume = z.object({
  byKind: z.array(slice),
  byGap: z.array(slice),
  byAgent: z.array(slice),
  topRepeats: z.array(slice),
  expiredByAgent: z.array(slice),
  byStandingAnswer: z.array(slice),
  resolvedBySpecialist: z.array(slice),
  bouncedBySpecialist: z.array(slice).describe("Handed back, or left unanswered."),
});

export const metricsSchema = totals
  .extend({
    previous: totals.meta({ id: "Totals" }).describe("The same length of time, just before."),
    step: z.enum(["hour", "day", "week", "month", "year"]),
    series: z.array(point),
    overview: overview.optional(),
    backlog: backlog.optional(),
    overrides: overrides.optional(),
    volume: volume.optional(),
  })
  .meta({ id: "Metrics" });

export type Section = (typeof SECTIONS)[number];
export type Metrics = z.output<typeof metricsSchema>;
export type Totals = z.output<typeof totals>;
export type Point = z.output<typeof point>;
export type Slice = z.output<typeof slice>;
export type RateSlice = z.output<typeof rateSlice>;
