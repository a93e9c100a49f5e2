import type { Channel, ChannelType } from "../../generated/prisma/client";
import { decrypt } from "../../platform/keyring";
import type { ChannelMessage, MachineMessage } from "../notice";
import { isRefusedAddress } from "../outbound/addresses";
import { type ChannelKind, quoteReceiver, type SendResult } from "./channel";
import { email } from "./email";
import type { ChannelForm } from "./form";
import { pagerDuty } from "./pagerduty";
import { promptise } from "./promptise";
import { slackApp, slackWebhook } from "./slack";
import { webhook } from "./webhook";

/** The one list of channels, in the order in which the console offers them. */
export const CHANNEL_KINDS: Record<
  ChannelType,
  ChannelKind<unknown, ChannelMessage | MachineMessage>
> = {
  slack_app: slackApp,
  slack: slackWebhook,
  pagerduty: pagerDuty,
  email,
  webhook,
  promptise,
};

export const CHANNEL_TYPES = Object.keys(CHANNEL_KINDS) as ChannelType[];

export function describeChannelForms(organizationId: string): Record<ChannelType, ChannelForm> {
  const forms = Object.entries(CHANNEL_KINDS).map(([type, kind]) => [
    type,
    { label: kind.label, parts: kind.form(organizationId) },
  ]);
  return Object.fromEntries(forms);
}

export function settingsOf<Settings = unknown>({ settings }: Pick<Channel, "settings">): Settings {
  return JSON.parse(decrypt(settings));
}

/** Never throws: a failure to connect is a result like any other. */
export async function sendThrough(
  channel: Channel,
  message: ChannelMessage | MachineMessage,
): Promise<SendResult> {
  try {
    return await CHANNEL_KINDS[channel.type].send(settingsOf(channel), message);
  } catch (error) {
    if (isRefusedAddress(error)) return { outcome: "rejected", error: error.message };
    const { name, message: words, code } = error as NodeJS.ErrnoException;
    return {
      outcome: "retry",
      error: name === "AbortError" ? "No reply in time." : quoteReceiver(words || code || name),
    };
  }
}
