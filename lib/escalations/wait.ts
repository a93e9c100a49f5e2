import type { Actor } from "../access/actor";
import { longPoll, type Patience } from "../events/poll";
import { findEscalation } from "./change";
import type { Row } from "./store/row";

/** The escalation as soon as it is no longer pending, or as it stands when patience ends. */
export function waitForOutcome(actor: Actor, id: string, patience: Patience): Promise<Row> {
  return longPoll<Row>({
    ...patience,
    topic: `escalation:${id.toLowerCase()}`,
    // The first read has no news, and is what authorises the rest.
    read: async (news) => (news as Row | undefined) ?? findEscalation(actor, id),
    isReady: (row) => row.status !== "pending",
  });
}
