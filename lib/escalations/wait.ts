import type { Actor } from "../access/actor";
import { longPoll, type WaitOptions } from "../platform/events/poll";
import { singleton } from "../platform/singleton";
import { findEscalation, isDue } from "./change";
import type { EscalationRow } from "./store/row";
import { maySee, requireVisible } from "./visibility";
import { isOnHold } from "./vocabulary";

const awaitedRows = singleton("awaitedRows", () => new Map<string, EscalationRow>());

/** The pending row that a waiter in this process last read. It may have changed since. */
export function findAwaitedRow(actor: Actor, id: string): EscalationRow | undefined {
  const row = awaitedRows().get(id);
  return row && maySee(actor, row) && !isDue(row) ? row : undefined;
}

/** The escalation as soon as it is no longer pending or on hold, or as it stands when time is up. */
export async function waitForOutcome(
  actor: Actor,
  id: string,
  waitOptions: WaitOptions,
): Promise<EscalationRow> {
  let held: EscalationRow | undefined;
  try {
    return await longPoll<EscalationRow>({
      ...waitOptions,
      topic: `escalation:${id.toLowerCase()}`,
      async read(news) {
        const row = news
          ? requireVisible(actor, news as EscalationRow)
          : await findEscalation(actor, id);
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
