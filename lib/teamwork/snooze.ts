import type { Actor } from "../access/actor";
import type { EscalationRow } from "../escalations/store/row";
import { invalid } from "../platform/errors";
import { parseInput } from "../platform/input/parse";
import { stateBeforeClaim } from "./claim";
import { changePending, requireSoon } from "./pending";
import { snoozeSchema } from "./schema";

const LONGEST_SECONDS = 7 * 24 * 3600;

/** Takes it out of everyone's inbox until then. Reminders and its ladder go on. */
export function snoozeEscalation(actor: Actor, id: string, body: unknown): Promise<EscalationRow> {
  return changePending(actor, id, (row) => {
    const { until } = parseInput(snoozeSchema, body);
    if (!until)
      return row.snoozedUntil ? { event: "woken", set: { snoozedUntil: null } } : undefined;
    requireSoon(until, LONGEST_SECONDS);
    if (row.expiresAt && until >= row.expiresAt) {
      throw invalid("until", "It would expire before it came back. Choose an earlier time.");
    }
    return {
      event: "snoozed",
      detail: { until },
      set: { ...stateBeforeClaim(row), snoozedUntil: until },
    };
  });
}
