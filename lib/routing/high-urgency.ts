import type { AgentActor } from "../access/actor";
import { toChannels } from "../deliveries/audience";
import { changeEscalation } from "../escalations/change";
import type { EscalationRow } from "../escalations/store/row";
import { firstMatch, restrictionOf } from "./match";
import { channelsOf, readRoutingContext } from "./route";

/** An alert that recurs with high urgency also reaches the channels that it would have reached so. */
export function notifyOfHighUrgency(agent: AgentActor, id: string): Promise<EscalationRow> {
  return changeEscalation(agent, id, async (row) => {
    if (row.status !== "pending" || row.test) return undefined;
    const context = await readRoutingContext(agent.organization, row);
    const rule = firstMatch(context.routing.rules, row);
    if (row.restrictedTo && restrictionOf(rule) !== row.restrictedTo) return undefined;
    const fresh = channelsOf(row, { ...context, rule }).filter(
      (channel) => !row.notified.includes(channel),
    );
    if (fresh.length === 0) return undefined;
    const set = { notified: [...row.notified, ...fresh] };
    return { event: "grew_urgent", set, outbox: toChannels(row, "raised", fresh) };
  });
}
