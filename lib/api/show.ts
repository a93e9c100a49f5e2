import type { Actor } from "../access/actor";
import { presentAndPickUp } from "../escalations/pick-up";
import { presentEscalation } from "../escalations/present";
import { requireVisible } from "../escalations/visibility";
import { identifyCaller } from "./caller";
import type { RouteCall } from "./route";
import { type ApiContext, isCallerConnected } from "./transport";

/** How a route or an MCP tool puts an escalation into its reply. */
export function createShow(context: ApiContext, actor: Actor, mayWait: boolean): RouteCall["show"] {
  return async (row) => {
    // A key or a team may have been taken away during the wait.
    if (mayWait) requireVisible(await identifyCaller(context), row);
    return isCallerConnected(context)
      ? presentAndPickUp(actor, row)
      : presentEscalation(actor, row);
  };
}
