import { answerEscalation } from "../answering/answer";
import { confirmRestored } from "../answering/confirm-restored";
import { listEscalations } from "../escalations/list";
import { answerOneSchema } from "../escalations/schema/answer";
import { escalationPageSchema, escalationSchema } from "../escalations/schema/escalation";
import { listQuery, waitQuery } from "../escalations/schema/queries";
import { confirmSchema } from "../escalations/schema/resume";
import { waitForOutcome } from "../escalations/wait";
import { parseInput } from "../platform/input/parse";
import { jsonReply } from "./replies";
import type { Route } from "./route";

export const MEMBER_ROUTES: Route[] = [
  {
    name: "getEscalation",
    method: "GET",
    path: "/escalations/{id}",
    audience: "Both",
    summary: "Get or wait for an escalation",
    description:
      "With wait, returns as soon as it is no longer pending, or else when the time is up. A wait that ends changes nothing.",
    query: waitQuery,
    reply: escalationSchema,
    async handle({ actor, id, query, hangUp, show }) {
      const { wait: seconds } = parseInput(waitQuery, query);
      return jsonReply(await show(await waitForOutcome(actor, id, { seconds, signal: hangUp() })));
    },
  },
  {
    name: "listEscalations",
    method: "GET",
    path: "/escalations",
    audience: "Both",
    summary: "List escalations",
    description:
      "Newest first, without trigger, attempts and run.state. An agent sees only its own.",
    query: listQuery,
    reply: escalationPageSchema,
    handle: async ({ actor, query }) => jsonReply(await listEscalations(actor, query)),
  },
  {
    name: "answer",
    method: "POST",
    path: "/escalations/{id}/answer",
    audience: "Members",
    summary: "Answer an escalation",
    description:
      "Needs the operator role, or to be the agent it was routed to. The first answer wins; a later one is already_closed, and names who decided and what.",
    body: answerOneSchema,
    reply: escalationSchema,
    handle: async ({ actor, id, body, show }) =>
      jsonReply(await show(await answerEscalation(actor, id, body))),
  },
  {
    name: "confirmRestored",
    method: "POST",
    path: "/escalations/{id}/confirm",
    audience: "Members",
    summary: "Confirm an approval from a backup",
    description:
      "Needs the operator role. If the call did not run after the backup was taken, the approval can be redeemed again. If it did, the approval is used up.",
    body: confirmSchema,
    reply: escalationSchema,
    handle: async ({ actor, id, body, show }) =>
      jsonReply(await show(await confirmRestored(actor, id, body))),
  },
];
