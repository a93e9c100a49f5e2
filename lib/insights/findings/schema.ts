import { z } from "zod";
import { agentNameField } from "../../access/fields";
import { FLAGS } from "../../escalations/vocabulary";
import { oneOf } from "../../input/fields";
import { exactObject } from "../../input/objects";

export const FINDING_STATES = ["open", "fixed", "dismissed"] as const;

export const findingsQuery = exactObject({
  agent: agentNameField.optional(),
  state: oneOf(FINDING_STATES).default("open"),
});

const fix = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("standing_answer"),
    from: z.uuid().describe("An escalation to draft it from."),
  }),
  z.object({ type: z.literal("instruction"), text: z.string().describe("A first draft.") }),
  z.object({ type: z.literal("allow_tool"), tool: z.string() }),
  z.object({ type: z.literal("require_evidence") }),
  z.object({ type: z.literal("check_reviewers") }),
  z.object({ type: z.literal("answer_now") }),
]);

const volume = z.object({ count: z.int(), days: z.number() });

const findingSchema = z
  .object({
    id: z.string(),
    flag: z.enum([...FLAGS, "dominant_cause", "mostly_urgent", "poor_context"]),
    agent: z.string().nullable().describe("Null where several agents share it."),
    title: z.string(),
    count: z.int().describe("How many reached people."),
    reason: z.string(),
    waitingSeconds: z.number(),
    reviewSeconds: z.number(),
    items: z
      .record(z.string(), z.string())
      .describe("The query for GET /escalations that lists them."),
    fix,
    state: z.enum(FINDING_STATES),
    settled: z.object({ by: z.string(), at: z.iso.datetime() }).nullable(),
    effect: z
      .object({
        before: volume,
        after: volume,
        fell: z.boolean().nullable().describe("Null on the first day."),
      })
      .nullable()
      .describe("After a fix: how many reached people before it, and since."),
  })
  .meta({ id: "Finding" });

export const findingsSchema = z.object({ items: z.array(findingSchema), next: z.null() });

export type Finding = z.output<typeof findingSchema>;
export type Fix = Finding["fix"];
export type FindingState = Finding["state"];
/** As found, before anyone acted on it. */
export type Found = Omit<Finding, "state" | "settled" | "effect">;
