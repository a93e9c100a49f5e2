import { type Channel, Prisma } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { CHANNEL_KINDS } from "./channels/kinds";
import type { Lookups, QueuedDelivery } from "./lookups";
import { TIMEOUT_MS } from "./outbound/post";
import {
  type PacedDelivery,
  planForOnCall,
  planForPeople,
  type SendPlan,
  WINDOW_MS,
} from "./pacing";
import { scheduleDrain } from "./schedule";

const { sql } = Prisma;

const MOST_PLANNED = 1000;

export type ClaimedDelivery = QueuedDelivery & PacedDelivery;

export interface DeliveryClaim {
  channel: Channel;
  messages: ClaimedDelivery[][];
  /** With nothing to send now: how long until there may be. */
  idleMs?: number;
}

const WITH_ESCALATION = sql`SELECT d.*, e."agentId", e.title, e.urgency,
    e."routeId", e."restrictedTo", e."frozenRule", e.occurrences
  FROM "Delivery" d LEFT JOIN "Escalation" e ON e.id = d."escalationId"`;

/** Pending, and with nothing before it for the same escalation and destination. */
function nextInLine(channelId: string): Prisma.Sql {
  return sql`d."channelId" = ${channelId}::uuid AND d.status = 'pending' AND NOT EXISTS (
    SELECT FROM "Delivery" earlier
    WHERE earlier."escalationId" = d."escalationId" AND earlier."channelId" = d."channelId"
      AND earlier.recipient IS NOT DISTINCT FROM d.recipient
      AND earlier.status = 'pending' AND earlier.position < d.position)`;
}

/** People need no news of what has closed, which also means that no trigger follows its resolve. */
async function skipStale(transaction: Transaction, { id, type }: Channel): Promise<void> {
  const notInFlight = sql`d."channelId" = ${id}::uuid AND d.status = 'pending' AND (d."leasedUntil" <= ${now()}) IS NOT FALSE`;
  await transaction.$executeRaw`
    UPDATE "Delivery" d SET status = 'skipped', error = 'It closed before this was sent.'
    WHERE ${notInFlight} AND d.event IN ('raised', 'long_pending')
      AND (SELECT status FROM "Escalation" WHERE id = d."escalationId") <> 'pending'`;
  const { hearsOfClosing } = CHANNEL_KINDS[type];
  if (hearsOfClosing === "always") return;
  const leftATrace =
    hearsOfClosing === "if attempted" ? sql`news.attempts > 0` : sql`news.reference IS NOT NULL`;
  await transaction.$executeRaw`
    UPDATE "Delivery" d SET status = 'skipped', error = 'There was no message of its own to close.'
    WHERE ${notInFlight} AND d.event IN ('decided', 'withdrawn', 'expired') AND NOT EXISTS (
      SELECT FROM "Delivery" news
      WHERE news."escalationId" = d."escalationId" AND news."channelId" = d."channelId"
        AND news.position < d.position AND (news.status = 'pending' OR ${leftATrace}))`;
}

async function planFor(
  transaction: Transaction,
  channel: Channel,
  at: Date,
  { skipBarred }: Lookups,
): Promise<SendPlan<ClaimedDelivery>> {
  const { audience, atOnce } = CHANNEL_KINDS[channel.type];
  if (audience !== "machines") await skipStale(transaction, channel);
  const urgentFirst = audience === "machines" ? Prisma.empty : sql`e.urgency,`;
  const due = await transaction.$queryRaw<ClaimedDelivery[]>`${WITH_ESCALATION}
    WHERE ${nextInLine(channel.id)} AND d."nextAttemptAt" <= ${at} AND (d."leasedUntil" <= ${at}) IS NOT FALSE
    ORDER BY ${urgentFirst} d.position LIMIT ${audience === "machines" ? atOnce : MOST_PLANNED}`;
  // What is left, and what waited behind these, is planned on the next round.
  if (await skipBarred(transaction, channel, due)) return { messages: [], held: [] };
  if (audience === "machines" || due.length === 0)
    return { messages: due.map((delivery) => [delivery]), held: [] };
  const sent = sql`${WITH_ESCALATION} WHERE d."channelId" = ${channel.id}::uuid AND d.status = 'sent'`;
  if (audience === "on call") {
    const open = sql`e."organizationId" = ${channel.organizationId}::uuid AND e.status = 'pending'`;
    return planForOnCall(
      due,
      await transaction.$queryRaw<PacedDelivery[]>`${sent} AND ${open}`,
      at,
    );
  }
  const recent = await transaction.$queryRaw<
    PacedDelivery[]
  >`${sent} AND d."sentAt" > ${new Date(at.getTime() - WINDOW_MS)}`;
  return planForPeople(due, recent, at);
}

async function idleTime(transaction: Transaction, channel: Channel): Promise<number | undefined> {
  const [{ next }] = await transaction.$queryRaw<[{ next: Date | null }]>`
    SELECT min(greatest(d."nextAttemptAt", d."leasedUntil")) AS next FROM "Delivery" d WHERE ${nextInLine(channel.id)}`;
  if (!next) return undefined;
  return Math.max(
    1,
    Math.max(next.getTime(), channel.pausedUntil?.getTime() ?? 0) - now().getTime(),
  );
}

/** Takes the channel's next few messages for this process, and sees that someone looks again. */
export function claimNextDeliveries(channelId: string, lookups: Lookups): Promise<DeliveryClaim> {
  return db().$transaction(async (transaction) => {
    const [channel] = await transaction.$queryRaw<
      [Channel]
    >`SELECT * FROM "Channel" WHERE id = ${channelId}::uuid FOR NO KEY UPDATE`;
    const at = now();
    const isPaused = channel.pausedUntil && channel.pausedUntil > at;
    const { messages: planned, held } = isPaused
      ? { messages: [], held: [] }
      : await planFor(transaction, channel, at, lookups);
    for (const time of new Set(held.map(({ until }) => until.getTime()))) {
      const ids = held
        .filter(({ until }) => until.getTime() === time)
        .map(({ delivery }) => delivery.id);
      await transaction.delivery.updateMany({
        where: { id: { in: ids } },
        data: { nextAttemptAt: new Date(time) },
      });
    }
    const { atOnce, longestSendMs = TIMEOUT_MS } = CHANNEL_KINDS[channel.type];
    // If the process dies in mid-send, another attempt follows once this has run out.
    const leaseMs = longestSendMs + 3000;
    const messages = planned.slice(0, atOnce);
    const idleMs = messages.length > 0 ? undefined : await idleTime(transaction, channel);
    if (messages.length > 0) {
      await transaction.delivery.updateMany({
        where: { id: { in: messages.flat().map(({ id }) => id) } },
        data: { leasedUntil: new Date(at.getTime() + leaseMs), attempts: { increment: 1 } },
      });
    }
    const lookAgainMs = messages.length > 0 ? leaseMs : idleMs;
    if (lookAgainMs) await scheduleDrain(transaction, channelId, lookAgainMs);
    return { channel, messages, idleMs };
  });
}
