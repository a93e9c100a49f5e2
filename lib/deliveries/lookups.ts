import type { Channel, Delivery, Escalation } from "../generated/prisma/client";
import type { Transaction } from "../platform/db";
import type { ReadNotice } from "./notice";

/** A delivery, with what decides who may see its escalation. */
export type QueuedDelivery = Delivery &
  Pick<Escalation, "routeId" | "restrictedTo" | "frozenRule" | "occurrences">;

/** What sending needs to know about escalations and routing, which this folder may not import. */
export interface Lookups {
  readNotice: ReadNotice;
  /** Skips those whose receiver may no longer see the escalation, and says whether there were any. */
  skipBarred(transaction: Transaction, channel: Channel, due: QueuedDelivery[]): Promise<boolean>;
}
