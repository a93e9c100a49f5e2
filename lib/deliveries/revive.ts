import type { Channel } from "../generated/prisma/client";
import { now } from "../platform/clock";
import type { Transaction } from "../platform/db";
import { scheduleDrain } from "./schedule";

/** Deliveries that have failed, and will be tried again. */
export const FAILING = { status: "pending", error: { not: null } } as const;

/** Sends at once what was waiting for the channel to recover. */
export async function retryChannel(transaction: Transaction, id: string): Promise<void> {
  await transaction.channel.update({ where: { id }, data: { disabled: false, pausedUntil: null } });
  await transaction.delivery.updateMany({
    where: { channelId: id, ...FAILING },
    data: { nextAttemptAt: now() },
  });
  await scheduleDrain(transaction, id, 0);
}

/** Also forgets what was wrong with it. */
export async function reviveChannel(transaction: Transaction, id: string): Promise<Channel> {
  await retryChannel(transaction, id);
  return transaction.channel.update({ where: { id }, data: { error: null } });
}
