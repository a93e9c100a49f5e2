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

export function holderToRecord(asking: GateRequest, reading: MeterReading): string | null {
  const runsOnce = asking.price.irreversible && isAllowed(asking, reading);
  return runsOnce ? (asking.holderHash ?? NO_HOLDER_YET) : null;
}

/** Whether an earlier attempt was let through with this irreversible call. */
export function wentToAnother(asking: GateRequest, reading: MeterReading): boolean {
  const { earlier, keyHolder } = reading;
  if (!earlier?.charged || keyHolder || !asking.holderHash || asking.request.supersedes)
    return false;
  // It has no holder if it was allowed before its tool counted as irreversible.
  if (earlier.holderHash === null) return holderToRecord(asking, reading) !== null;
  return ![NO_HOLDER_YET, asking.holderHash].includes(earlier.holderHash);
}
