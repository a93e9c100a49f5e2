import { randomUUID } from "node:crypto";
import type { AgentActor } from "../access/actor";
import { callHash, holderHash, keyHash } from "../escalations/hashes";
import type { RaiseRequest } from "../escalations/schema/request";
import type { EscalationRow } from "../escalations/store/row";
import { invalid } from "../platform/errors";
import { withDerivedCallKey } from "../raising/derived-key";
import { completeRequest, parseRequest } from "../raising/read-request";
import { type Capability, capabilityFor, isIrreversible } from "../settings/capabilities";
import type { Spent } from "./limits/budget";
import { gateSchema } from "./schema";
import { shownName } from "./tools";

export interface GateRequest {
  request: RaiseRequest;
  hasDerivedKey: boolean;
  /** Under a derived key: the approval with which this call already ran. */
  redeemed?: EscalationRow;
  /** What was read tolerantly, apart from advice on evidence that an allowed call has no use for. */
  forgiven: string[];
  tool: string;
  keyHash: string;
  askHash: string;
  /** Who will run the call on this reply. No one does where the request only checks. */
  holderHash?: string;
  capability: Capability;
  /** Whether a standing answer will reject or return it. */
  isRefused?: boolean;
  price: Partial<Spent>;
}

export async function readGateRequest(
  agent: AgentActor,
  body: unknown,
  headerKey?: string,
): Promise<GateRequest> {
  const { input: given, forgiven } = parseRequest(gateSchema, body, headerKey);
  const { irreversible, holder = randomUUID(), checkOnly, ...input } = given;
  const { action, cost, kind = "approval" } = input;
  if (kind !== "approval") {
    throw invalid("kind", `The gate raises approvals. Raise a ${kind} at /escalations.`);
  }
  const { request, redeemed } = await withDerivedCallKey(
    agent,
    completeRequest(input, forgiven, body),
  );
  if (request.key === undefined) throw invalid("key", "This field is required.");
  const isFinal = irreversible || isIrreversible(agent, action.tool);
  return {
    request,
    redeemed,
    hasDerivedKey: input.derivedKey !== undefined,
    forgiven,
    tool: shownName(agent, action.tool, input.sensitive),
    keyHash: keyHash(agent, request.key),
    askHash: callHash(action),
    holderHash: checkOnly ? undefined : holderHash(holder),
    capability: capabilityFor(agent.organization, agent, action.tool),
    price: { toolCalls: 1, cost, irreversible: isFinal ? 1 : 0 },
  };
}
