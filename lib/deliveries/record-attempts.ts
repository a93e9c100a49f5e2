import type { Channel, Prisma } from "../generated/prisma/client";
import { now, secondsFromNow } from "../platform/clock";
import { db } from "../platform/db";
import { publish } from "../platform/events/publish";
import { historyEntry, SYSTEM } from "../platform/history";
import { toStorableText } from "../platform/text";
import type { SendResult } from "./channels/channel";
import { CHANNEL_KINDS } from "./channels/kinds";
import type { ClaimedDelivery } from "./claim";

const MINUTE = 60;
const HOUR = 3600;
/** Eleven attempts, over about a day. */
const RETRY_SECONDS = [
  5,
  30,
  2 * MINUTE,
  5 * MINUTE,
  30 * MINUTE,
  HOUR,
  2 * HOUR,
  5 * HOUR,
  7 * HOUR,
  8 * HOUR,
];

export interface DeliveryAttempt {
  deliveries: ClaimedDelivery[];
  result: SendResult;
}

function deliveryChange(
  channel: Channel,
  { deliveries, result }: DeliveryAttempt,
): Prisma.DeliveryUpdateManyMutationInput {
  if (result.outcome === "sent") {
    const sentWith = deliveries.length > 1 ? deliveries[0]?.id : null;
    return {
      status: "sent",
      sentAt: now(),
      sentWith,
      reference: result.reference,
      error: null,
      letter: null,
    };
  }
  const error = toStorableText(result.error);
  const retries = Math.min(...deliveries.map((delivery) => delivery.retries));
  const backoff = RETRY_SECONDS[retries];
  if (result.outcome === "rejected" || backoff === undefined) return { status: "failed", error };
  const least = Math.max(
    result.afterSeconds ?? 0,
    CHANNEL_KINDS[channel.type].leastRetrySeconds ?? 0,
  );
  // Jitter, so that what failed together does not return together.
  const nextAttemptAt = secondsFromNow(Math.max(least, backoff * (1 + Math.random() / 10)));
  return { nextAttemptAt, retries: retries + 1, error };
}

function channelChange(channel: Channel, results: SendResult[]): Prisma.ChannelUpdateInput {
  const failure = results.find((result) => result.outcome !== "sent");
  const waits = results.map((result) =>
    result.outcome === "retry" ? (result.afterSeconds ?? 0) : 0,
  );
  const pauseSeconds = Math.max((CHANNEL_KINDS[channel.type].pauseMs ?? 0) / 1000, ...waits);
  return {
    error: failure ? toStorableText(failure.error) : null,
    disabled: results.some((result) => result.outcome === "rejected" && result.gone) || undefined,
    pausedUntil: pauseSeconds > 0 ? secondsFromNow(pauseSeconds) : undefined,
  };
}

/** Records what became of each attempt: in the log, on the timeline, and on the channel. */
export async function recordAttempts(channel: Channel, attempts: DeliveryAttempt[]): Promise<void> {
  const author = { ...SYSTEM, organization: { id: channel.organizationId } };
  const entries = attempts.flatMap(({ deliveries, result }) =>
    deliveries.map(({ escalationId, event, recipient }) => {
      const error = result.outcome === "sent" ? undefined : result.error;
      const detail = {
        channel: channel.name,
        event,
        recipient,
        error,
        account: result.outcome === "sent" ? result.account : undefined,
        inDigest: deliveries.length > 1,
      };
      return historyEntry(author, error ? "notice_failed" : "notice_sent", {
        escalationId: escalationId ?? undefined,
        detail,
      });
    }),
  );
  // Plain successes, which are nearly all, share one statement.
  const isPlain = ({ deliveries, result }: DeliveryAttempt): boolean =>
    result.outcome === "sent" && !result.reference && deliveries.length === 1;
  const plain = attempts.filter(isPlain);
  const updates = attempts
    .filter((attempt) => !isPlain(attempt))
    .map((attempt) => ({ attempt, of: [attempt] }));
  if (plain[0]) updates.push({ attempt: plain[0], of: plain });

  await db().$transaction(async (transaction) => {
    await transaction.channel.update({
      where: { id: channel.id },
      data: channelChange(
        channel,
        attempts.map(({ result }) => result),
      ),
    });
    for (const { attempt, of } of updates) {
      const ids = of.flatMap(({ deliveries }) => deliveries.map(({ id }) => id));
      await transaction.delivery.updateMany({
        where: { id: { in: ids } },
        data: { ...deliveryChange(channel, attempt), leasedUntil: null },
      });
    }
    await transaction.historyEntry.createMany({ data: entries });
  });
  publish(`organization:${channel.organizationId}`);
}
