import { type Actor, requireAgent } from "../access/actor";
import { findEscalation } from "../escalations/change";
import { keyHash } from "../escalations/hashes";
import { acknowledgeOutcome } from "../escalations/outcomes";
import { presentAndPickUp } from "../escalations/pick-up";
import { idForKey } from "../escalations/store/read";
import { findObstacle } from "../gate/approval-obstacle";
import { isHeld, readMeter } from "../gate/meter";
import { secondsFromNow } from "../platform/clock";
import { Problem } from "../platform/errors";
import { parseInput } from "../platform/input/parse";
import { isJsonObject } from "../platform/json/value";
import { shorten } from "../platform/text";
import { raiseEscalation } from "../raising/raise";
import { type ApprovalReply, approvalRequestSchema } from "./schema";

function keyFor(requestId: string): string {
  return `promptise/${requestId}`;
}

/** The first half of `WebhookApprovalHandler`'s protocol: its request becomes an approval. */
export async function requestApproval(actor: Actor, body: unknown): Promise<ApprovalReply> {
  requireAgent(actor);
  const request = parseInput(approvalRequestSchema, body);
  const { request_id, arguments: values = {}, context_summary, metadata, timeout } = request;
  const labels = Object.entries({ agent: request.agent_id, caller: request.caller_user_id });
  const hasMetadata = isJsonObject(metadata) && Object.keys(metadata).length > 0;
  const content = hasMetadata ? { conversation: context_summary, metadata } : context_summary;
  await raiseEscalation(actor, {
    key: keyFor(request_id),
    action: {
      tool: request.tool_name,
      arguments: values,
      // Promptise merges an edit over the original call, so an argument taken out would still be sent.
      ...(isJsonObject(values) && { schema: { type: "object", required: Object.keys(values) } }),
    },
    ...(content && { trigger: { source: "Promptise", content } }),
    labels: Object.fromEntries(
      labels.flatMap(([name, value]) => (value ? [[name, shorten(value, 500)]] : [])),
    ),
    ...(timeout && { expiresAt: secondsFromNow(timeout).toISOString() }),
  });
  return { request_id };
}

/** The second half. Promptise stops polling at any `approved`, so that is absent until it is final. */
export async function pollApproval(actor: Actor, requestId: string): Promise<ApprovalReply> {
  const isAgent = actor.type === "agent";
  const id = isAgent && (await idForKey(actor.id, keyHash(actor, keyFor(requestId))));
  if (!isAgent || !id) throw new Problem("not_found", "You have made no request with that id.");
  const row = await findEscalation(actor, id);
  const [code, obstacle] = (await findObstacle(actor, row)) ?? [];
  const approved = !code;
  const isUnsettled = row.status === "pending" || code === "approval_held";
  if (isUnsettled || (approved && isHeld(await readMeter(actor)))) return { request_id: requestId };
  const { decision, status } = presentAndPickUp(actor, await acknowledgeOutcome(actor, id));
  const said = code === "approval_void" ? obstacle : (decision?.note ?? undefined);
  return {
    request_id: requestId,
    approved,
    modified_arguments: approved && decision?.verdict === "edit" ? decision.arguments : undefined,
    reviewer_id: decision?.by.name,
    reason: decision ? said : `No one decided: it is ${status}.`,
  };
}
