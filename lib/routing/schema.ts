import { z } from "zod";
import { agentNameField, displayNameField, idField } from "../access/fields";
import { Gap, Kind, Urgency } from "../generated/prisma/enums";
import { looseNumber, nonBlankText } from "../platform/input/fields";
import { toStorableText } from "../platform/text";

export const MOST_RULES = 200;
const WEEK_MINUTES = 7 * 24 * 60;

function anyOf<Item extends z.ZodType>(item: Item) {
  return z.array(item).max(100).default([]);
}

const minutes = looseNumber(z.number().positive().max(WEEK_MINUTES));
const text = nonBlankText(1001).trim().overwrite(toStorableText);

const owner = z.object({ type: z.enum(["user", "team"]), id: idField });

const step = z.object({
  type: z.enum(["user", "team", "channel"]),
  id: idField,
  /** Since the reminder, or since the step before. */
  afterMinutes: minutes,
});

const ladder = z.array(step).max(10).default([]);

/** Each list that has entries must hold the escalation's value. Of the labels, all must be there. */
const match = z.object({
  agents: anyOf(agentNameField),
  kinds: anyOf(z.enum(Kind)),
  gaps: anyOf(z.enum(Gap)),
  urgencies: anyOf(z.enum(Urgency)),
  tools: anyOf(text),
  labels: anyOf(text.regex(/=/, "Write a label as name=value.")),
});

export const routingRuleSchema = z.object({
  id: idField.optional(),
  name: displayNameField,
  match: match.prefault({}),
  /** Asked before any person, where an agent may answer at all. */
  specialist: z.object({ id: idField, minutes }).nullable().default(null),
  /** Null is the default owner. */
  owner: owner.nullable().default(null),
  /** Null is the usual ones. */
  channels: z.array(idField).max(50).nullable().default(null),
  runbook: z
    .url({ protocol: /^https?$/, error: "Expected an http or https address." })
    .max(2000)
    .transform((url) => new URL(url).href)
    .nullable()
    .default(null),
  restricted: z.boolean().default(false),
  ladder,
});

export const fallbackSchema = z.object({ owner: owner.nullable().default(null), ladder });

export type Owner = z.output<typeof owner>;
export type LadderStep = z.output<typeof step>;
export type RouteMatch = z.output<typeof match>;
export type DraftRule = z.output<typeof routingRuleSchema>;
export type RoutingRule = DraftRule & { id: string };
export type Fallback = z.output<typeof fallbackSchema>;

/** What the organization's `routing` column holds. */
export interface Routing {
  rules: RoutingRule[];
  fallback: Fallback;
}
