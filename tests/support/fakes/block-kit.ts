import { z } from "zod";

// Slack's limits, and rules of our own: only plain text, with no bare <, > or &, that is never folded.

const escapedText = (most: number) =>
  z
    .string()
    .min(1)
    .max(most)
    .refine((text) => !/[<>]|&(?!amp;|lt;|gt;)/.test(text), "Not escaped");

const plain = (most: number) =>
  z.strictObject({ type: z.literal("plain_text"), text: escapedText(most), emoji: z.boolean() });

const button = z.strictObject({
  type: z.literal("button"),
  action_id: z.string().max(255),
  text: plain(75),
  value: z.string().max(2000).optional(),
  url: z.url().max(3000).optional(),
});

const hasDistinctIds = (buttons) =>
  new Set(buttons.map(({ action_id }) => action_id)).size === buttons.length;

const block = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("section"),
    text: plain(3000),
    expand: z.literal(true),
    accessory: button.optional(),
  }),
  z.strictObject({ type: z.literal("context"), elements: z.array(plain(3000)).min(1).max(10) }),
  z.strictObject({
    type: z.literal("actions"),
    elements: z.array(button).min(1).max(25).refine(hasDistinctIds),
  }),
]);

export const content = z.object({
  text: escapedText(4000),
  blocks: z
    .array(block)
    .max(50)
    .refine((blocks) => JSON.stringify(blocks).length <= 11_000, "msg_blocks_too_long"),
});

export const posting = content.extend({
  unfurl_links: z.literal(false),
  unfurl_media: z.literal(false),
});

const buttonsOf = ({ blocks }) =>
  blocks.flatMap(({ type, elements }) => (type === "actions" ? elements : []));

export const answerButtons = (message) => buttonsOf(message).filter(({ value }) => value);

export const linksOf = (message) => buttonsOf(message).flatMap(({ url }) => url ?? []);
