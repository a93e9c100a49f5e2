import type { Actor } from "../access/actor";
import { longPoll, type Patience } from "../platform/events/poll";
import { findEscalation, seenBy } from "./change";
import { awaitedRows } from "./store/awaited";
import type { Row } from "./store/row";
import { isOnHold } from "./vocabulary";

/** The escalation as soon as it is no longer pending or on hold, or as it stands when patience ends. */
export async function waitForOutcome(actor: Actor, id: string, patience: Patience): Promise<Row> {
  let held: Row | undefined;
  try {
    return await longPoll<Row>({
      ...patience,
      topic: `escalation:${id.toLowerCase()}`,
      async read(news) {
        const row = news ? seenBy(actor, news as Row) : await findEscalation(actor, id);
        if (row.status === "pending") {
          held = row;
          awaitedRows().set(row.id, row);
        }
        return row;
      },
      isReady: (row) => row.status !== "pending" && !isOnHold(row),
    });
  } finally {
    if (held && awaitedRows().get(held.id) === held) awaitedRows().delete(held.id);
  }
}
