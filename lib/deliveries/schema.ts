import { z } from "zod";
import { ChannelType } from "../generated/prisma/enums";
import { looseNumber, oneOf } from "../platform/input/fields";
import { exactObject } from "../platform/input/objects";
import { CHANNEL_KINDS } from "./channels/kinds";

const DELIVERY_STATUSES = ["pending", "sent", "failed", "skipped"] as const;

export const newChannelSchema = z.union(Object.values(CHANNEL_KINDS).map(({ schema }) => schema));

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
  limit: looseNumber(z.int().min(1).max(200)).default(50),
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
