import { now } from "../clock";
import type { Transaction } from "../db";
import type { Channel } from "../generated/prisma/client";
import { scheduleDrain } from "./schedule";

/** Deliveries that have failed, and will be tried again. */
export const FAILING = { status: "pending", error: { not: null } } as const;

/** Forgets what was wrong with a channel, and sends at once what was waiting that out. */
export async function reviveChannel(transaction: Transaction, id: string): Promise<Channel> {
  const data = { error: null, disabled: false, pausedUntil: null };
  const channel = await transaction.channel.update({ where: { id }, data });
  await transaction.delivery.updateMany({
    where: { channelId: id, ...FAILING },
    data: { nextAttemptAt: now() },
  });
  await scheduleDrain(transaction, id, 0);
  return channel;
}
