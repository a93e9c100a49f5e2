import { Webhook } from "standardwebhooks";

export interface WebhookEvent {
  /** Such as `escalation.decided`. */
  type: string;
  timestamp: string;
  /** For an escalation, `id` is its id. */
  data: Record<string, unknown>;
}

/** Throws unless the console signed this body in the last five minutes. Pass it unparsed. */
export function verifyWebhook(
  secret: string,
  body: string | Uint8Array,
  headers: Headers | Record<string, string | string[] | undefined>,
): WebhookEvent {
  const entries = headers instanceof Headers ? [...headers] : Object.entries(headers);
  const named = Object.fromEntries(entries.map(([name, value]) => [name, String(value ?? "")]));
  return new Webhook(secret).verify(Buffer.from(body), named) as WebhookEvent;
}
