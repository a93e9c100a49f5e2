import type { AgentActor } from "../access/actor";
import { checkHash } from "../escalations/hashes";
import { unsealedRequest } from "../escalations/present";
import type { StoredReply } from "../escalations/schema/escalation";
import type { EscalationRow } from "../escalations/store/row";
import { Vault } from "../evidence/vault";
import { invalid } from "../platform/errors";
import { parseStored } from "../platform/json/parse";
import { describeTrip, draftSuspension } from "./alerts";
import { changeMeter, type MeterChange } from "./change-meter";
import { chargeBudgets } from "./limits/budget";
import { costAfterEdit } from "./limits/cost-after-edit";
import type { Hold, MeterReading } from "./meter";
import { isHeld } from "./meter";
import { shownName } from "./tools";

/**
 * Counts what an edit added to a call's cost, once, and suspends the agent if that crosses a limit.
 * `stated` is the cost of the edited call, as the agent has worked it out.
 */
export function chargeForEdit(
  agent: AgentActor,
  row: EscalationRow,
  stated?: number,
): Promise<Hold> {
  const request = unsealedRequest(row);
  const { action = { tool: "", arguments: {} } } = request;
  const edited = new Vault(row.sealed).unseal(
    parseStored<StoredReply>(row.reply ?? "{}").arguments,
  );
  // Up to 0.2.0, which stored no hash of the ask, the cost was not kept either.
  const withoutCost = row.askHash === null ? undefined : 0;
  const cost =
    stated ?? (row.cost === null ? withoutCost : costAfterEdit(row.cost, action.arguments, edited));
  const call = {
    keyHash: checkHash("edit", row.id),
    askHash: row.editHash ?? "",
    charged: true,
    holderHash: null,
  };

  async function count(reading: MeterReading): Promise<MeterChange | undefined> {
    const { limits, tallies, run, earlier } = reading;
    if (earlier || isHeld(reading)) return undefined;
    if (cost === undefined && (limits.costPerDay ?? limits.costPerRun) !== undefined) {
      const message =
        "A reviewer edited the call, and this agent has a cost limit. Work out what the edited call costs, and send that.";
      throw invalid("cost", message);
    }
    const added = (cost ?? 0) - (row.cost ?? 0);
    if (added <= 0) return undefined;
    const spending = { day: tallies.spent, run: run.spent };
    const { after, crossed, neared } = chargeBudgets(limits, spending, { cost: added });
    if (crossed) {
      const finding = describeTrip(crossed, shownName(agent, action.tool, request.sensitive));
      const setting = { ...request, action: { ...action, arguments: edited } };
      return { suspension: await draftSuspension(agent, finding, setting, row) };
    }
    const counted = {
      tallies: { ...tallies, spent: after.day },
      run: { ...run, spent: after.run },
    };
    return { counted: { ...counted, call }, neared };
  }

  return changeMeter(agent, { runHash: row.runHash ?? undefined, keyHash: call.keyHash }, count);
}
