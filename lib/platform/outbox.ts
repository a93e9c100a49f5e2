import { now } from "./clock";
import type { Transaction } from "./db";
import { newId } from "./ids";
import { encrypt } from "./keyring";

export const DELIVERY_TASK = "deliver";

export type EscalationEvent = "raised" | "long_pending" | "decided" | "withdrawn" | "expired";
export type AgentEvent = "budget_warning" | "suspended" | "resumed";
export type DeliveryEvent = EscalationEvent | AgentEvent | "letter" | "command";

export interface NewDelivery {
  organizationId: string;
  channelId: string;
  event: DeliveryEvent;
  escalationId?: string;
  /** An email address. */
  recipient?: string;
  /** For a letter: its subject and text, encrypted, since the text holds a link that signs in. */
  letter?: string;
  /** For a notice about an agent, or a command: its content, encrypted. */
  payload?: string;
}

export interface PlainEmail {
  subject: string;
  text: string;
}

const ENQUEUE = `
  WITH queued AS (
    INSERT INTO "Delivery"
      (id, "organizationId", "channelId", "escalationId", event, recipient, letter, payload, "createdAt", "nextAttemptAt")
    SELECT id, "organizationId", "channelId", "escalationId", event, recipient, letter, payload, $2::timestamptz, $2::timestamptz
    FROM json_populate_recordset(NULL::"Delivery", $1::json)
    RETURNING "channelId"
  )
  SELECT count(graphile_worker.add_job('${DELIVERY_TASK}', json_build_object('channelId', "channelId")))::int
  FROM (SELECT DISTINCT "channelId" FROM queued) channel`;

/** The statement that queues deliveries. It belongs in the transaction that causes them. */
export function enqueueStatement(deliveries: NewDelivery[]): { text: string; values: string[] } {
  const rows = deliveries.map((delivery) => ({ id: newId(), ...delivery }));
  return { text: ENQUEUE, values: [JSON.stringify(rows), now().toISOString()] };
}

export async function enqueueDeliveries(
  transaction: Transaction,
  deliveries: NewDelivery[],
): Promise<void> {
  const { text, values } = enqueueStatement(deliveries);
  await transaction.$queryRawUnsafe(text, ...values);
}

/** Queues an email through the organization's own server. Returns false if it has none. */
export async function queueEmail(
  transaction: Transaction,
  organizationId: string,
  recipient: string,
  letter: PlainEmail,
): Promise<boolean> {
  const channel = await transaction.channel.findFirst({
    where: { organizationId, type: "email", removedAt: null },
  });
  if (!channel) return false;
  await enqueueDeliveries(transaction, [
    {
      organizationId,
      channelId: channel.id,
      event: "letter",
      recipient,
      letter: encrypt(JSON.stringify(letter)),
    },
  ]);
  return true;
}
