import { z } from "zod";
import {
  jsonPointerField,
  listOf,
  looseBoolean,
  looseNumber,
  nonBlankText,
  oneOf,
} from "../platform/input/fields";
import { exactObject } from "../platform/input/objects";
import { toStorableText } from "../platform/text";
import { CAPABILITIES } from "./capabilities";
import { EVIDENCE_FIELDS } from "./evidence-fields";
import { limitsChangeSchema, limitsSchema } from "./limits";

export const MOST_TOOLS = 1000;
const YEAR = 365 * 24 * 3600;

export const toolName = nonBlankText(500).trim().overwrite(toStorableText);
const target = looseNumber(z.number().positive().max(YEAR)).nullable().optional();

const targets = exactObject(
  { high: target, normal: target, low: target },
  { keepNull: ["high", "normal", "low"] },
)
  .optional()
  .describe("Seconds until long_pending, by urgency. Null goes back to the default.");

export const agentChangeSchema = exactObject({
  capabilities: z
    .record(toolName, oneOf(CAPABILITIES).nullable())
    .optional()
    .describe("By tool. Tools left out stay as they are, and null removes one."),
  irreversible: listOf("irreversible", toolName, { most: MOST_TOOLS })
    .optional()
    .describe("Tools that count towards irreversiblePerRun. Replaces the list."),
  limits: limitsChangeSchema.optional(),
  targets,
  requiredEvidence: listOf("requiredEvidence", oneOf(EVIDENCE_FIELDS), { most: 20 })
    .optional()
    .describe("Fields without which this agent's escalations are refused. Alerts are exempt."),
});

export const organizationChangeSchema = exactObject({
  alwaysReview: listOf("alwaysReview", toolName, { most: MOST_TOOLS })
    .optional()
    .describe(
      "Tools that a person approves each time, whatever an agent is allowed. Replaces the list.",
    ),
  twoPerson: listOf("twoPerson", toolName, { most: MOST_TOOLS })
    .optional()
    .describe("Tools whose calls two different people must approve. Replaces the list."),
  targets,
  thresholds: exactObject({
    windowDays: looseNumber(z.int().min(1).max(365)).optional(),
    repeatCount: looseNumber(z.int().min(2).max(10_000)).optional(),
    agreement: looseNumber(z.number().min(0.5).max(1)).optional(),
    rubberStampSeconds: looseNumber(z.number().min(0).max(3600)).optional(),
    similarity: looseNumber(z.number().min(0.3).max(1)).optional(),
  }).optional(),
});

export const maskingPolicySchema = z
  .object({
    hiddenPaths: z.array(jsonPointerField.min(2).transform(toStorableText)).max(100),
    hideEmails: looseBoolean,
    hidePhones: looseBoolean,
  })
  .partial();

export const retentionSchema = z.object({
  days: looseNumber(z.int().min(1).max(36_500)).nullable(),
});

const effectiveTargets = z.object({ high: z.number(), normal: z.number(), low: z.number() });

export const agentSettingsSchema = z
  .object({
    name: z.string(),
    capabilities: z.record(z.string(), z.enum(CAPABILITIES)),
    irreversible: z.array(z.string()),
    limits: limitsSchema,
    targets: effectiveTargets.describe("Its own, or else the organization's."),
    requiredEvidence: z.array(z.string()),
  })
  .meta({ id: "Agent" });

export const organizationSettingsSchema = z
  .object({
    name: z.string(),
    alwaysReview: z.array(z.string()),
    twoPerson: z.array(z.string()),
    targets: effectiveTargets,
    thresholds: z.record(z.string(), z.number()),
  })
  .meta({ id: "Organization" });

export type AgentSettings = z.output<typeof agentSettingsSchema>;
export type OrganizationSettings = z.output<typeof organizationSettingsSchema>;
