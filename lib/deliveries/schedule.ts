import type { Transaction } from "../platform/db";
import { DELIVERY_TASK } from "../platform/outbox";

/** Has some process look at the channel then. Wishes for the same second share one job. */
export async function scheduleDrain(
  transaction: Transaction,
  channelId: string,
  delayMs: number,
): Promise<void> {
  const second = Math.ceil((Date.now() + delayMs) / 1000);
  await transaction.$executeRaw`
    SELECT graphile_worker.add_job(${DELIVERY_TASK}, ${JSON.stringify({ channelId })}::json,
      run_at => ${delayMs > 0 ? new Date(second * 1000) : null}::timestamptz,
      job_key => ${delayMs > 0 ? `${channelId} ${second}` : null}::text)`;
}
