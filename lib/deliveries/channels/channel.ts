import { z } from "zod";
import { displayNameField } from "../../access/fields";
import { withoutSecrets } from "../../evidence/secrets";
import type { ChannelType } from "../../generated/prisma/enums";
import { oneOf } from "../../platform/input/fields";
import { exactObject } from "../../platform/input/objects";
import { collapseWhitespace, shorten } from "../../platform/text";
import type { ChannelMessage } from "../notice";
import type { ReceiverResponse } from "../outbound/post";
import type { FormPart } from "./form";

export type SendResult =
  /** `account` says on the timeline what was done, where that is more than sending. */
  | { outcome: "sent"; reference?: string; account?: string }
  | { outcome: "retry"; error: string; afterSeconds?: number }
  /** `gone` means that nothing more should be sent there until an admin has looked. */
  | { outcome: "rejected"; error: string; gone?: boolean };

/** What an admin enters to add a channel. With `agent`, it carries only that agent's outcomes. */
export type ChannelInput = { type: ChannelType; name?: string; agent?: string } & Record<
  string,
  unknown
>;

/** All that the rest of Holdpoint knows about one type of channel. Order and retries are shared. */
export interface ChannelKind<Settings, Takes = ChannelMessage> {
  label: string;

  // Its settings.

  /** Made with `settingsSchema`. It checks what the API and the console send. */
  schema: z.ZodType<ChannelInput>;
  form(organizationId: string): FormPart[];
  /** The host that it connects to, and a description that holds no secret. */
  describe(settings: Settings): { host: string; target: string };
  /**
   * Each secret that is sent to the receiver, with the settings that say where it goes. An edit of
   * one of those must give the secret again.
   */
  secretDestinations: Record<string, string[]>;
  /** The stored settings that an edit makes meaningless. */
  listReplaced?(isChanged: (name: string) => boolean, before: Settings): string[];
  /** Makes the setting `secret`, which is shown once, when the channel is added. */
  createSecret?(): string;
  /** Set if an organization can have only one. It completes the sentence "There is already …". */
  onlyOne?: string;

  // What it is told.

  /** Machines get every event. People get digests, and on-call a few open incidents. */
  audience: "machines" | "people" | "on call";
  /** True by default. If false, it hears only of high urgency and alerts, unless a rule names it. */
  hearsEverything?(settings: Settings): boolean;
  /**
   * When it is told that an escalation closed. "if posted" needs an earlier message whose `reference`
   * was kept. "if attempted" needs only an attempt, since one that timed out may still have arrived.
   */
  hearsOfClosing: "never" | "always" | "if posted" | "if attempted";
  /** Whether it is told when an agent is suspended, is resumed or nears its budget. */
  hearsOfAgents?: boolean;
  /** Whether people can answer from its messages, which must then know of any warnings. */
  isAnswerable?: boolean;

  // How it sends.

  send(settings: Settings, message: Takes): Promise<SendResult>;
  /** Whether a delivery that has arrived may be sent again. */
  canSendTwice?: boolean;
  /** How many messages go out together, and the pause after them. */
  atOnce: number;
  pauseMs?: number;
  leastRetrySeconds?: number;
  /** Where sending may take longer than one HTTP request. */
  longestSendMs?: number;
}

export function settingsSchema<const Type extends ChannelType, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
) {
  return exactObject({ type: oneOf([type]), name: displayNameField.optional(), ...shape });
}

export const secretField = z
  .string()
  .trim()
  .regex(/^[!-~]{1,500}$/, "Expected the value alone, with no spaces.");

export const urlField = z
  .url({ protocol: /^https?$/, error: "Expected an http or https address." })
  .max(2000)
  .refine(
    (url) => !URL.parse(url)?.username && !URL.parse(url)?.password,
    "Leave the user name and password out of the address.",
  );

export function hostOf(url: string): string {
  return new URL(url).hostname;
}

/** A receiver's words are shown to admins, so they are cut short and masked. */
export function quoteReceiver(text: string): string {
  return shorten(withoutSecrets(collapseWhitespace(text.slice(0, 5000))), 200);
}

export function failureOf(
  { status, text, retryAfterSeconds }: ReceiverResponse,
  isFinal: boolean,
): SendResult {
  const error = quoteReceiver(`HTTP ${status} ${text}`);
  return isFinal
    ? { outcome: "rejected", error }
    : { outcome: "retry", error, afterSeconds: retryAfterSeconds };
}

export function isSuccess({ status }: ReceiverResponse): boolean {
  return status >= 200 && status < 300;
}

export function isWorthRetrying({ status }: ReceiverResponse): boolean {
  return status === 429 || status >= 500;
}
