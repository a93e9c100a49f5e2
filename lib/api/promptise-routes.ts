import { authenticateHook } from "../access/authenticate";
import { pollApproval, requestApproval } from "../promptise/approvals";
import { receiveEscalation } from "../promptise/hook";
import { approvalReplySchema, approvalRequestSchema } from "../promptise/schema";
import { countRequest } from "./caller";
import { withBody } from "./large-bodies";
import { decodeBody, parseBody } from "./read-body";
import { jsonReply } from "./replies";
import type { Route } from "./route";
import type { ApiContext, HttpReply } from "./transport";

/** The token in the address can read nothing, so the reply holds only the alert's id. */
export async function receivePromptiseHook(context: ApiContext): Promise<HttpReply> {
  const hook = await authenticateHook(context.req.param("id") ?? "");
  await countRequest(hook);
  return withBody(context, hook, async (bytes) => {
    const { id } = await receiveEscalation(hook.organization, parseBody(decodeBody(bytes)));
    return jsonReply({ id }, 202);
  });
}

export const PROMPTISE_ROUTES: Route[] = [
  {
    name: "requestPromptiseApproval",
    method: "POST",
    path: "/promptise/approvals",
    audience: "Agents",
    summary: "Take a Promptise tool approval",
    description: "The address for its WebhookApprovalHandler. Its timeout sets expiresAt.",
    body: approvalRequestSchema,
    reply: approvalReplySchema,
    statuses: { 202: "Raised, now or before." },
    handle: async ({ actor, body }) => jsonReply(await requestApproval(actor, body), 202),
  },
  {
    name: "pollPromptiseApproval",
    method: "GET",
    path: "/promptise/approvals/{request_id}",
    audience: "Agents",
    summary: "Poll a Promptise tool approval",
    description: "What its WebhookApprovalHandler polls. A final reply acknowledges the outcome.",
    reply: approvalReplySchema,
    statuses: { 200: "Approved or not.", 202: "Still waiting." },
    async handle({ actor, id }) {
      const reply = await pollApproval(actor, id);
      return jsonReply(reply, reply.approved === undefined ? 202 : 200);
    },
  },
];
