import type { Actor } from "../access/actor";
import { handOver } from "../escalations/hand-over";
import { present } from "../escalations/present";
import { requireVisible } from "../escalations/visibility";
import { identify } from "./caller";
import type { Call } from "./route";
import { type ApiContext, isHeard } from "./transport";

/** How a route or an MCP tool puts an escalation into its reply. */
export function createShow(context: ApiContext, actor: Actor, mayWait: boolean): Call["show"] {
  return async (row) => {
    // A key or a team may have been taken away during the wait.
    if (mayWait) requireVisible(await identify(context), row);
    return isHeard(context) ? handOver(actor, row) : present(actor, row);
  };
}
