import { type Actor, requireRole } from "../access/actor";
import type { Prisma } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db } from "../platform/db";
import { Problem } from "../platform/errors";
import { recordHistory } from "../platform/history";
import { isId } from "../platform/ids";
import { parseInput } from "../platform/input/parse";
import { CHANNEL_KINDS } from "./channels/kinds";
import { FAILING, retryChannel } from "./revive";
import { deliveriesQuery, type PresentedDelivery } from "./schema";

const WITH_NAMES = {
  channel: { select: { id: true, type: true, name: true, removedAt: true } },
  escalation: { select: { id: true, title: true } },
} as const;

function presentDelivery(
  delivery: Prisma.DeliveryGetPayload<{ include: typeof WITH_NAMES }>,
): PresentedDelivery {
  const { id, escalation, event, recipient, status, attempts, error } = delivery;
  const { removedAt, ...channel } = delivery.channel;
  return {
    id,
    channel: { ...channel, removed: removedAt !== null },
    escalation,
    event,
    recipient,
    status,
    attempts,
    error,
    createdAt: delivery.createdAt.toISOString(),
    nextAttemptAt: status === "pending" ? delivery.nextAttemptAt.toISOString() : null,
    sentAt: delivery.sentAt?.toISOString() ?? null,
  };
}

/** Newest first. */
export async function listDeliveries(
  actor: Actor,
  query: unknown,
): Promise<{ items: PresentedDelivery[]; next: string | null }> {
  requireRole(actor, "manager");
  const { status, escalation, limit, cursor } = parseInput(deliveriesQuery, query);
  const rows = await db().delivery.findMany({
    where: {
      organizationId: actor.organization.id,
      ...(status === "failed" ? { OR: [{ status }, FAILING] } : { status }),
      escalationId: escalation,
      id: cursor ? { lt: cursor } : undefined,
    },
    include: WITH_NAMES,
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  const items = rows.slice(0, limit).map(presentDelivery);
  return { items, next: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}

/** Tries again now, with a fresh day of retries. A notice of what has since closed is skipped. */
export async function resendDelivery(actor: Actor, id: string): Promise<PresentedDelivery> {
  const where = { id, organizationId: actor.organization.id, channel: { removedAt: null } };
  const found = isId(id) && (await db().delivery.findFirst({ where, include: WITH_NAMES }));
  if (!found)
    throw new Problem("not_found", "There is no such delivery, or its channel was removed.");
  requireRole(actor, "admin");
  // A second copy would take over the first one's reference, and leave its buttons up for good.
  if (found.status === "sent" && !CHANNEL_KINDS[found.channel.type].canSendTwice)
    throw new Problem("conflict", "It has arrived already. Only a webhook can be sent twice.");
  if (found.event === "command" && found.status === "skipped")
    throw new Problem("conflict", "A newer alert cancelled this command. Decide that one.");
  if (found.event === "letter" && !found.letter)
    throw new Problem("conflict", "Its link is no longer kept. Make a new one.");
  const delivery = await db().$transaction(async (transaction) => {
    await retryChannel(transaction, found.channelId);
    await recordHistory(transaction, actor, "delivery_resent", { detail: { id } });
    const data = { status: "pending", nextAttemptAt: now(), retries: 0 } as const;
    return transaction.delivery.update({ where: { id }, data, include: WITH_NAMES });
  });
  return presentDelivery(delivery);
}
