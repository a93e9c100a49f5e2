import type { MeterReading } from "./meter";
import type { GateRequest } from "./read-request";

/** Whether the call goes ahead with no approval. One that once needed one runs only through redeem. */
export function isAllowed(
  { capability, request }: GateRequest,
  { keyHolder }: MeterReading,
): boolean {
  return capability === "allow" && request.supersedes === undefined && !keyHolder;
}

/** What `GatedCall.holderHash` holds for an irreversible call that has only been checked. */
export const NO_HOLDER_YET = "";

export function holderToRecord(gateRequest: GateRequest, reading: MeterReading): string | null {
  const runsOnce = gateRequest.price.irreversible && isAllowed(gateRequest, reading);
  return runsOnce ? (gateRequest.holderHash ?? NO_HOLDER_YET) : null;
}

/** Whether an earlier attempt was let through with this irreversible call. */
export function wentToAnother(gateRequest: GateRequest, reading: MeterReading): boolean {
  const { earlier, keyHolder } = reading;
  if (!earlier?.charged || keyHolder || !gateRequest.holderHash || gateRequest.request.supersedes)
    return false;
  // It has no holder if it was allowed before its tool counted as irreversible.
  if (earlier.holderHash === null) return holderToRecord(gateRequest, reading) !== null;
  return ![NO_HOLDER_YET, gateRequest.holderHash].includes(earlier.holderHash);
}
