import { z } from "zod";
import { withoutSecrets } from "../../evidence/secrets";
import { shorten, squeeze } from "../../platform/text";
import type { Message } from "../notice";
import type { Answered } from "../outbound/post";

export type Result =
  /** `account` says on the timeline what was done, where that is more than sending. */
  | { outcome: "sent"; reference?: string; account?: string }
  | { outcome: "retry"; error: string; afterSeconds?: number }
  /** `gone` means that nothing more should be sent there until an admin has looked. */
  | { outcome: "rejected"; error: string; gone?: boolean };

/** A channel is its settings and one way to send. Order, pace and retries are shared. */
export interface ChannelKind<Settings, Takes = Message> {
  label: string;
  /** The host that it connects to, and a description that holds no secret. */
  describe(settings: Settings): { host: string; target: string };
  send(settings: Settings, message: Takes): Promise<Result>;
  /** Machines get every event. People get digests, and on-call a few open incidents. */
  audience: "machines" | "people" | "on call";
  hearsOfClosing: boolean;
  /** How many messages go out together, and the pause after them. */
  atOnce: number;
  pauseMs?: number;
  leastRetrySeconds?: number;
  /** Where sending may take longer than one HTTP request. */
  longestSendMs?: number;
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
export function quote(text: string): string {
  return shorten(withoutSecrets(squeeze(text.slice(0, 5000))), 200);
}

export function failureOf({ status, text, retryAfterSeconds }: Answered, isFinal: boolean): Result {
  const error = quote(`HTTP ${status} ${text}`);
  return isFinal
    ? { outcome: "rejected", error }
    : { outcome: "retry", error, afterSeconds: retryAfterSeconds };
}

export function isSuccess({ status }: Answered): boolean {
  return status >= 200 && status < 300;
}

export function isWorthRetrying({ status }: Answered): boolean {
  return status === 429 || status >= 500;
}
