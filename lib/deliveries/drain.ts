import { setTimeout as sleep } from "node:timers/promises";
import type { Channel } from "../generated/prisma/client";
import { db } from "../platform/db";
import { decrypt } from "../platform/keyring";
import type { EscalationEvent, PlainEmail } from "../platform/outbox";
import type { SendResult } from "./channels/channel";
import { CHANNEL_KINDS, sendThrough } from "./channels/kinds";
import { type ClaimedDelivery, claimNextDeliveries } from "./claim";
import type { Lookups } from "./lookups";
import {
  type ChannelMessage,
  isClosingEvent,
  type MachineMessage,
  type ReadNotice,
} from "./notice";
import { type DeliveryAttempt, recordAttempts } from "./record-attempts";

const LISTED_IN_A_DIGEST = 10;
// A pause this short is waited out here. The queue is polled only each second.
const SHORT_PAUSE_MS = 1500;

async function referencesOf({ channelId, escalationId }: ClaimedDelivery): Promise<string[]> {
  const earlier = await db().delivery.findMany({
    where: { escalationId, channelId, reference: { not: null } },
    select: { reference: true },
  });
  return earlier.flatMap(({ reference }) => reference ?? []);
}

async function messageOf(
  channel: Channel,
  deliveries: ClaimedDelivery[],
  readNotice: ReadNotice,
): Promise<ChannelMessage | MachineMessage> {
  const [first] = deliveries as [ClaimedDelivery];
  const envelope = { id: first.id, at: first.createdAt, recipient: first.recipient };
  if (first.letter)
    return { ...envelope, type: "letter", ...(JSON.parse(decrypt(first.letter)) as PlainEmail) };
  if (first.payload) {
    const event = first.event as MachineMessage["event"];
    return { ...envelope, type: "payload", event, data: JSON.parse(decrypt(first.payload)) };
  }
  const { isAnswerable = false, hearsOfClosing } = CHANNEL_KINDS[channel.type];
  const listed = deliveries.slice(0, LISTED_IN_A_DIGEST);
  const notices = await Promise.all(
    listed.map(({ escalationId }) => readNotice(escalationId ?? "", isAnswerable)),
  );
  const [notice] = notices as [(typeof notices)[number]];
  if (deliveries.length > 1) {
    return {
      ...envelope,
      type: "digest",
      notices,
      count: deliveries.length,
      inboxUrl: new URL("../inbox", notice.url).href,
    };
  }
  const event = first.event as EscalationEvent;
  const references =
    hearsOfClosing === "if posted" && isClosingEvent(event) ? await referencesOf(first) : [];
  return { ...envelope, type: "notice", event, notice, references };
}

async function attempt(
  channel: Channel,
  deliveries: ClaimedDelivery[],
  readNotice: ReadNotice,
): Promise<DeliveryAttempt> {
  const isOff = channel.disabled || channel.removedAt;
  const refusal: SendResult = {
    outcome: "rejected",
    error: channel.error ?? "The channel is disabled.",
  };
  return {
    deliveries,
    result: isOff
      ? refusal
      : await sendThrough(channel, await messageOf(channel, deliveries, readNotice)),
  };
}

/** Sends all that is due on one channel. Any number of processes may do so at once. */
export async function drainChannel(
  channelId: string,
  lookups: Lookups,
  stop?: AbortSignal,
): Promise<void> {
  while (!stop?.aborted) {
    const { channel, messages, idleMs } = await claimNextDeliveries(channelId, lookups);
    if (messages.length > 0) {
      await recordAttempts(
        channel,
        await Promise.all(
          messages.map((deliveries) => attempt(channel, deliveries, lookups.readNotice)),
        ),
      );
    } else if (idleMs !== undefined && idleMs <= SHORT_PAUSE_MS) {
      await sleep(idleMs);
    } else {
      return;
    }
  }
}
