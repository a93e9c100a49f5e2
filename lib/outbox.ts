import { now } from "./clock";
import type { Transaction } from "./db";
import { newId } from "./ids";
import { encrypt } from "./keyring";

export const DELIVERY_TASK = "deliver";

export type DeliveryEvent =
  "raised" | "long_pending" | "decided" | "withdrawn" | "expired" | "letter";

export interface NewDelivery {
  organizationId: string;
  channelId: string;
  event: DeliveryEvent;
  escalationId?: string;
  /** An email address. */
  recipient?: string;
  /** For a letter: its subject and text, encrypted, since the text holds a link that signs in. */
  letter?: string;
}

export interface Letter {
  subject: string;
  text: string;
}

const ENQUEUE = `
  WITH queued AS (
    INSERT INTO "Delivery"
      (id, "organizationId", "channelId", "escalationId", event, recipient, letter, "createdAt", "nextAttemptAt")
    SELECT id, "organizationId", "channelId", "escalationId", event, recipient, letter, $2::timestamptz, $2::timestamptz
    FROM json_populate_recordset(NULL::"Delivery", $1::json)
    RETURNING "channelId"
  )
  SELECT count(graphile_worker.add_job('${DELIVERY_TASK}', json_build_object('channelId', "channelId")))::int
  FROM (SELECT DISTINCT "channelId" FROM queued) channel`;

/** The statement that queues deliveries. It belongs in the transaction that causes them. */
export function enqueueing(deliveries: NewDelivery[]): { text: string; values: string[] } {
  const rows = deliveries.map((delivery) => ({ id: newId(), ...delivery }));
  return { text: ENQUEUE, values: [JSON.stringify(rows), now().toISOString()] };
}

/** Queues an email through the organization's own server. Returns false if it has none. */
export async function sendLetter(
  transaction: Transaction,
  organizationId: string,
  recipient: string,
  letter: Letter,
): Promise<boolean> {
  const channel = await transaction.channel.findFirst({
    where: { organizationId, type: "email", removedAt: null },
  });
  if (!channel) return false;
  const { text, values } = enqueueing([
    {
      organizationId,
      channelId: channel.id,
      event: "letter",
      recipient,
      letter: encrypt(JSON.stringify(letter)),
    },
  ]);
  await transaction.$queryRawUnsafe(text, ...values);
  return true;
}
