import { redeemApproval } from "../answering/redeem";
import { reportResult } from "../answering/result";
import { acknowledgeOutcome, waitForOutcomes } from "../escalations/outcomes";
import { escalationPageSchema, escalationSchema } from "../escalations/schema/escalation";
import { assignmentsQuery, outcomesQuery, waitQuery } from "../escalations/schema/queries";
import { raiseSchema } from "../escalations/schema/request";
import {
  callSchema,
  redeemSchema,
  resultSchema,
  withdrawSchema,
} from "../escalations/schema/resume";
import { waitForOutcome } from "../escalations/wait";
import { parseInput } from "../platform/input/parse";
import { raiseEscalation } from "../raising/raise";
import { withdrawEscalation } from "../raising/withdraw";
import { waitForAssignments } from "../routing/assignments";
import { jsonReply } from "./replies";
import type { Route } from "./route";

export const AGENT_ROUTES: Route[] = [
  {
    name: "raise",
    method: "POST",
    path: "/escalations",
    audience: "Agents",
    summary: "Raise an escalation",
    description:
      "The same agent, key and ask returns the existing escalation, decided or not. The same key with another ask is a key_conflict. To ask again under a key, send supersedes.",
    query: waitQuery,
    headers: { "Idempotency-Key": "Means the same as key." },
    body: raiseSchema,
    reply: escalationSchema,
    statuses: { 201: "Raised.", 200: "Raised before, or folded into a pending alert." },
    async handle({ actor, query, body, header, hangUp, show }) {
      const { wait: seconds } = parseInput(waitQuery, query);
      const { row, created } = await raiseEscalation(actor, body, header("idempotency-key"));
      const latest = seconds
        ? await waitForOutcome(actor, row.id, { seconds, signal: hangUp() })
        : row;
      return jsonReply(await show(latest), created ? 201 : 200);
    },
  },
  {
    name: "listOutcomes",
    method: "GET",
    path: "/outcomes",
    audience: "Agents",
    summary: "Collect outcomes",
    description:
      "This agent's decided and expired escalations, whole and oldest first, until each is acknowledged. A restarted agent needs nothing else.",
    query: outcomesQuery,
    reply: escalationPageSchema,
    async handle({ actor, query, hangUp, show }) {
      const { items, next } = await waitForOutcomes(actor, query, hangUp());
      return jsonReply({ items: await Promise.all(items.map(show)), next });
    },
  },
  {
    name: "listAssignments",
    method: "GET",
    path: "/assignments",
    audience: "Agents",
    summary: "Collect assignments",
    description:
      "Pending escalations that a rule routed to this agent, masked. Answer one as a member would; the verdict return hands it on to people.",
    query: assignmentsQuery,
    reply: escalationPageSchema,
    async handle({ actor, query, hangUp, show }) {
      const { items, next } = await waitForAssignments(actor, query, hangUp());
      return jsonReply({ items: await Promise.all(items.map(show)), next });
    },
  },
  {
    name: "acknowledge",
    method: "POST",
    path: "/escalations/{id}/ack",
    audience: "Agents",
    summary: "Acknowledge an outcome",
    description: "The run has dealt with the outcome, which leaves the outcomes list.",
    reply: escalationSchema,
    handle: async ({ actor, id, show }) =>
      jsonReply(await show(await acknowledgeOutcome(actor, id))),
  },
  {
    name: "withdraw",
    method: "POST",
    path: "/escalations/{id}/withdraw",
    audience: "Agents",
    summary: "Withdraw an escalation",
    description: "It is no longer needed. This is not a rejection.",
    body: withdrawSchema,
    reply: escalationSchema,
    handle: async ({ actor, id, body, show }) =>
      jsonReply(await show(await withdrawEscalation(actor, id, body))),
  },
  {
    name: "redeem",
    method: "POST",
    path: "/escalations/{id}/redeem",
    audience: "Agents",
    summary: "Redeem an approval",
    description:
      "Takes an approval for execution, and returns the call to run. One holder wins, and may repeat the request until a result exists.",
    body: redeemSchema,
    reply: callSchema,
    handle: async ({ actor, id, body }) => jsonReply(await redeemApproval(actor, id, body)),
  },
  {
    name: "reportResult",
    method: "POST",
    path: "/escalations/{id}/result",
    audience: "Agents",
    summary: "Report a call's result",
    description: "Says what became of an approved call. Stale voids the approval.",
    body: resultSchema,
    reply: escalationSchema,
    handle: async ({ actor, id, body, show }) =>
      jsonReply(await show(await reportResult(actor, id, body))),
  },
];
