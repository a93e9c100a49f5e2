import { z } from "zod";
import { agentNameField, displayNameField, emailField } from "../access/fields";
import { ChannelType } from "../generated/prisma/enums";
import { flag, numeric, oneOf } from "../platform/input/fields";
import { exactObject } from "../platform/input/objects";
import { secretField, urlField } from "./channels/channel";

const DELIVERY_STATUSES = ["pending", "sent", "failed", "skipped"] as const;

function channelOf<const Type extends ChannelType, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
) {
  return exactObject({ type: oneOf([type]), name: displayNameField.optional(), ...shape });
}

export const NEW_CHANNELS = {
  webhook: channelOf("webhook", {
    url: urlField,
    agent: agentNameField
      .optional()
      .describe("Pushes this agent's outcomes to it, and nothing else."),
  }),
  slack: channelOf("slack", { url: urlField.describe("An incoming webhook.") }),
  slack_app: channelOf("slack_app", {
    botToken: secretField,
    channel: secretField.describe("The Slack channel's id."),
    signingSecret: secretField.optional().describe("For answers by signed requests."),
    appToken: secretField.optional().describe("For answers by Socket Mode."),
    apiUrl: urlField.default("https://slack.com/api"),
  }),
  pagerduty: channelOf("pagerduty", {
    routingKey: z
      .string()
      .trim()
      .regex(/^\w{32}$/, "Expected the integration key of 32 characters."),
    url: urlField.default("https://events.pagerduty.com/v2/enqueue"),
    everything: flag.optional().describe("By default, only high urgency and alerts."),
  }),
  email: channelOf("email", {
    host: z
      .string()
      .trim()
      .regex(/^[\w.:-]{1,253}$/, "Expected a host name, such as smtp.example.com."),
    port: numeric(z.int().min(1).max(65_535)).default(587),
    security: oneOf(["tls", "starttls", "none"])
      .optional()
      .describe("By default tls on port 465, and otherwise starttls."),
    user: z.string().max(500).optional(),
    password: z.string().max(500).optional(),
    tokenUrl: urlField.optional().describe("With it, the user signs in by OAuth 2."),
    clientId: secretField.optional(),
    clientSecret: secretField.optional(),
    refreshToken: z
      .string()
      .trim()
      .max(4000)
      .optional()
      .describe("Without it, client credentials."),
    scope: z.string().trim().max(500).optional(),
    from: emailField,
  }).superRefine((settings, context) => {
    if (!settings.tokenUrl) return;
    for (const name of ["user", "clientId", "clientSecret"] as const) {
      if (!settings[name])
        context.addIssue({ code: "custom", path: [name], message: "OAuth 2 needs this." });
    }
  }),
  promptise: channelOf("promptise", {
    url: urlField.describe("The runtime's API, such as http://127.0.0.1:9100."),
    token: secretField.optional(),
  }),
};

export const newChannelSchema = z.union(Object.values(NEW_CHANNELS));

export const channelChangeSchema = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]))
  .describe("Any of its type's settings, and its name. Null removes an optional one.");

export const channelTypeSchema = z.object({
  type: oneOf(Object.values(ChannelType) as [ChannelType]),
});

export const channelSchema = z
  .object({
    id: z.uuid(),
    type: z.enum(ChannelType),
    name: z.string(),
    target: z.string().describe("Where it sends, without any secret."),
    agent: z.string().nullable(),
    status: z.enum(["working", "failing", "disabled"]),
    error: z.string().nullable(),
    secret: z
      .string()
      .optional()
      .describe("A webhook's signing secret, shown only when it is made."),
    warnings: z.array(z.string()).optional(),
  })
  .meta({ id: "Channel" });

export const testResultSchema = z.object({ sent: z.boolean(), error: z.string().nullable() });

export const deliveriesQuery = exactObject({
  status: oneOf(DELIVERY_STATUSES).optional().describe("Failed includes what will be tried again."),
  escalation: z.uuid().optional(),
  limit: numeric(z.int().min(1).max(200)).default(50),
  cursor: z.uuid().optional(),
});

export const deliverySchema = z
  .object({
    id: z.uuid(),
    channel: z.object({
      id: z.uuid(),
      type: z.enum(ChannelType),
      name: z.string(),
      removed: z.boolean(),
    }),
    escalation: z.object({ id: z.uuid(), title: z.string() }).nullable(),
    event: z.string(),
    recipient: z.string().nullable(),
    status: z.enum(DELIVERY_STATUSES).describe("Skipped: it was no longer worth sending."),
    attempts: z.int(),
    error: z.string().nullable(),
    createdAt: z.iso.datetime(),
    nextAttemptAt: z.iso.datetime().nullable(),
    sentAt: z.iso.datetime().nullable(),
  })
  .meta({ id: "Delivery" });

export type PresentedChannel = z.output<typeof channelSchema>;
export type PresentedDelivery = z.output<typeof deliverySchema>;
