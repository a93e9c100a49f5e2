import type { Actor } from "../access/actor";
import { insertChannel } from "../deliveries/manage";
import type { PresentedChannel } from "../deliveries/schema";
import { scheduleMissingReminders } from "../escalations/store/follow-routing";
import { publish } from "../platform/events/publish";

/** It lies here because it also updates escalations, which lib/deliveries may not import. */
export async function createChannel(actor: Actor, input: unknown): Promise<PresentedChannel> {
  const channel = await insertChannel(actor, input, scheduleMissingReminders);
  publish("ladder");
  return channel;
}
