import { type Actor, type AgentActor, requireAgent } from "../access/actor";
import { findEscalation } from "../escalations/change";
import { checkHash, runHash } from "../escalations/hashes";
import type { EscalationRow } from "../escalations/store/row";
import { now } from "../platform/clock";
import { Problem } from "../platform/errors";
import type { WaitOptions } from "../platform/events/poll";
import { looksTheSame } from "../raising/derived-key";
import { draftRow, findRefusal } from "../raising/draft";
import { keyConflict, raiseDraft, raiseRequest } from "../raising/raise";
import { asksTheSame } from "../raising/same-ask";
import { findSupersedable } from "../raising/supersede";
import { findObjection } from "../standing-answers/apply";
import { describeTrip, draftSuspension } from "./alerts";
import { holderToRecord, isAllowed, NO_HOLDER_YET, wentToAnother } from "./allowance";
import { changeMeter, type MeterChange } from "./change-meter";
import { chargeBudgets } from "./limits/budget";
import { checkCallHistory, findTripPastCooldown, withCall } from "./limits/health";
import { isHeld, type MeterReading } from "./meter";
import { type GateRequest, readGateRequest } from "./read-request";
import { type GateResult, resultWhileHeld, waitForGateResult } from "./result";
import { noteTools } from "./tools";

/** The approval in whose place the call is asked again. */
async function findPredecessor(
  agent: AgentActor,
  { request }: GateRequest,
): Promise<EscalationRow | undefined> {
  return request.supersedes === undefined ? undefined : findSupersedable(agent, request.supersedes);
}

/** Whatever would be refused is refused here, before anything is counted. */
async function refuseTakenKey(
  agent: AgentActor,
  gateRequest: GateRequest,
  reading: MeterReading,
  old?: EscalationRow,
): Promise<void> {
  const { askHash, request } = gateRequest;
  const holder = reading.keyHolder && (await findEscalation(agent, reading.keyHolder));
  if (holder) {
    const isSameCall = asksTheSame(holder, draftRow(agent, request));
    const fits = old
      ? holder.id === old.id || (isSameCall && holder.id === old.supersededById)
      : isSameCall;
    if (!fits) throw keyConflict(agent, holder);
  } else if (reading.earlier && !reading.earlier.askHash.startsWith(askHash)) {
    throw new Problem("key_conflict", "This key already names another call. Use one for each.");
  }
}

/** A call that is denied or refused costs nothing, but still shows an agent to be stuck. */
async function count(
  agent: AgentActor,
  gateRequest: GateRequest,
  reading: MeterReading,
): Promise<MeterChange | undefined> {
  const old = await findPredecessor(agent, gateRequest);
  await refuseTakenKey(agent, gateRequest, reading, old);
  const { request, tool, askHash, capability, price } = gateRequest;
  const { limits, tallies, run, earlier } = reading;
  // Asking again in place of an old approval is another call, even with the same arguments.
  const attempt = askHash + (request.supersedes?.toLowerCase() ?? "");
  const isRetry = !!earlier?.askHash.startsWith(attempt);
  const charged = capability !== "deny" && !gateRequest.isRefused;
  if (isHeld(reading)) return undefined;
  const holder = holderToRecord(gateRequest, reading);
  if (holder && earlier?.holderHash === NO_HOLDER_YET) {
    return { counted: { tallies, run, call: { ...earlier, holderHash: holder } } };
  }
  if (isRetry && (earlier?.charged || !charged)) return undefined;
  const isNewApproval =
    request.supersedes !== undefined || (capability === "approve" && charged && !reading.keyHolder);
  const refusal = isNewApproval && findRefusal(agent, request);
  if (refusal) throw refusal;

  const trail = isRetry ? run.trail : withCall(run.trail, { hash: askHash, tool });
  const spending = { day: tallies.spent, run: run.spent };
  const { after, crossed, neared } = chargeBudgets(limits, spending, charged ? price : {});
  const trip =
    crossed ??
    findTripPastCooldown(checkCallHistory(limits, trail), limits, reading.resumptions, now());
  if (trip)
    return { suspension: await draftSuspension(agent, describeTrip(trip, tool), request, old) };
  const counted = {
    tallies: { ...tallies, spent: after.day },
    run: { ...run, spent: after.run, trail },
    call: { keyHash: gateRequest.keyHash, askHash: attempt, charged, holderHash: holder },
  };
  return { counted, neared };
}

/** The record leaves the key free, so the call can still be made once its tool is permitted. */
async function deny(agent: AgentActor, gateRequest: GateRequest): Promise<GateResult> {
  const { supersedes, expiresAt, ...request } = gateRequest.request;
  const draft = draftRow(agent, { ...request, kind: "record" });
  const { row } = await raiseDraft(
    agent,
    {
      ...draft,
      title: `Denied: ${draft.title}`,
      keyHash: checkHash("denied", gateRequest.keyHash, gateRequest.askHash),
      // One record for the call, under whatever title it is tried again.
      askHash: draft.subjectHash,
    },
    { quoted: await findPredecessor(agent, gateRequest) },
  );
  const message = `${agent.name} may not use ${gateRequest.tool}. Do not run it, or try to get the same effect another way. Tell the user why you stopped.`;
  return { result: "deny", message, row };
}

/** A standing answer that rejects or returns the call comes before an allowed tool. */
async function withObjection(agent: AgentActor, gateRequest: GateRequest): Promise<GateRequest> {
  const objection =
    gateRequest.capability !== "deny" && (await findObjection(agent, gateRequest.request));
  if (!objection) return gateRequest;
  return { ...gateRequest, capability: "approve", isRefused: objection === "refused" };
}

async function rule(agent: AgentActor, asked: GateRequest): Promise<GateResult> {
  if (asked.redeemed) return { result: "escalated", row: asked.redeemed };
  const gateRequest = await withObjection(agent, asked);
  const { request, tool, capability } = gateRequest;
  const lookup = {
    runHash: request.run && runHash(request.run.id),
    keyHash: gateRequest.keyHash,
    tool,
  };
  const reading = await changeMeter(agent, lookup, (read) => count(agent, gateRequest, read));
  if (!reading.isToolKnown) await noteTools(agent, [{ name: tool }]);
  const onHold = await resultWhileHeld(agent, reading);
  if (onHold) return onHold;

  const isAskedAgain = request.supersedes !== undefined;
  if (capability === "deny" && (isAskedAgain || !reading.keyHolder))
    return deny(agent, gateRequest);
  if (wentToAnother(gateRequest, reading)) {
    const message = `This call to ${tool} was already allowed under this key, and cannot be undone, so it may have run. Do not run it again. Find out what happened.`;
    return { result: "deny", message };
  }
  if (isAllowed(gateRequest, reading))
    return { result: "allow", message: `Go ahead and call ${tool}.` };
  const { row, created } = await raiseRequest(agent, request);
  if (!created && gateRequest.hasDerivedKey && !looksTheSame(agent, row, request)) {
    throw keyConflict(agent, row);
  }
  return { result: "escalated", row };
}

/** May this call run? */
export async function checkCall(
  actor: Actor,
  body: unknown,
  waitOptions: WaitOptions,
  headerKey?: string,
): Promise<GateResult & { warnings: string[] }> {
  requireAgent(actor);
  const gateRequest = await readGateRequest(actor, body, headerKey);
  const gateResult = await waitForGateResult(actor, waitOptions, () => rule(actor, gateRequest));
  return { ...gateResult, warnings: gateRequest.forgiven };
}
