import { z } from "zod";
import { agentNameField } from "../access/fields";
import { FLAGS } from "../escalations/vocabulary";
import { oneOf } from "../platform/input/fields";
import { exactObject } from "../platform/input/objects";
import { newRuleSchema } from "../standing-answers/schema";

export const FINDING_STATES = ["open", "fixed", "dismissed"] as const;

export const findingsQuery = exactObject({
  agent: agentNameField.optional(),
  state: oneOf(FINDING_STATES).default("open"),
});

const fix = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("standing_answer"),
    draft: newRuleSchema.out
      .omit({ expiresAt: true })
      .describe("A body for POST /standing-answers."),
    text: z.string().describe("What the draft does, in words."),
    basis: z.string().describe("What it was drawn from, in words."),
    from: z.uuid().describe("One of the escalations that it was drawn from."),
  }),
  z.object({
    type: z.literal("write_answer"),
    from: z.uuid().describe("An escalation to start from. The decisions so far support no draft."),
  }),
  z.object({ type: z.literal("instruction"), text: z.string().describe("A first draft.") }),
  z.object({ type: z.literal("allow_tool"), tool: z.string() }),
  z.object({ type: z.literal("require_evidence") }),
  z.object({ type: z.literal("check_reviewers") }),
  z.object({ type: z.literal("answer_now") }),
]);

const volume = z.object({ count: z.int(), days: z.number() });

const flag = z.enum([
  ...FLAGS,
  "always_rejected",
  "dominant_cause",
  "mostly_urgent",
  "poor_context",
  "misread_input",
]);

const items = z
  .record(z.string(), z.string())
  .describe("The query for GET /escalations that lists them.");

const findingSchema = z
  .object({
    id: z.string(),
    flag,
    alsoFlagged: z.array(flag).optional().describe("What else holds of these escalations."),
    agent: z.string().nullable().describe("Null where several agents share it."),
    title: z.string(),
    count: z.int().describe("How many reached people."),
    reason: z.string(),
    waitingSeconds: z.number(),
    reviewSeconds: z.number(),
    items,
    contrary: z
      .object({ count: z.int(), items })
      .nullish()
      .describe("The calls of the same tool that people rejected or edited within the window."),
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
export type DetectedFinding = Omit<Finding, "state" | "settled" | "effect">;
