import type { z } from "zod";
import type { Actor } from "../access/actor";
import { answerMany, bulkReplySchema, bulkSchema } from "../answering/bulk";
import { escalationSchema } from "../escalations/schema/escalation";
import type { EscalationRow } from "../escalations/store/row";
import { assignEscalation } from "../teamwork/assign";
import { claimEscalation, releaseEscalation } from "../teamwork/claim";
import { addNote } from "../teamwork/notes";
import { assignSchema, claimSchema, noteSchema, snoozeSchema } from "../teamwork/schema";
import { snoozeEscalation } from "../teamwork/snooze";
import { jsonReply } from "./replies";
import type { Route } from "./route";

function onEscalation(
  name: string,
  operate: (actor: Actor, id: string, body: unknown) => Promise<EscalationRow>,
  described: Pick<Route, "summary" | "description"> & { body?: z.ZodType },
): Route {
  return {
    name,
    method: "POST",
    path: `/escalations/{id}/${name}`,
    audience: "Members",
    ...described,
    reply: escalationSchema,
    handle: async ({ actor, id, body, show }) =>
      jsonReply(await show(await operate(actor, id, body))),
  };
}

export const TEAMWORK_ROUTES: Route[] = [
  {
    name: "answerMany",
    method: "POST",
    path: "/answers",
    audience: "Members",
    summary: "Answer several escalations",
    description: "Each gets its own decision, marked as bulk. One that fails holds up no other.",
    body: bulkSchema,
    reply: bulkReplySchema,
    handle: async ({ actor, body }) => jsonReply(await answerMany(actor, body)),
  },
  onEscalation("claim", claimEscalation, {
    summary: "Claim an escalation",
    description: "Assigns it to you until the claim lapses. Others can still answer it.",
    body: claimSchema,
  }),
  onEscalation("release", releaseEscalation, {
    summary: "Release a claim",
    description: "It goes back to whoever had it before.",
  }),
  onEscalation("assign", assignEscalation, {
    summary: "Reassign an escalation",
    description: "Ends any claim or snooze, and tells its new owner.",
    body: assignSchema,
  }),
  onEscalation("snooze", snoozeEscalation, {
    summary: "Snooze an escalation",
    description: "Takes it out of everyone's inbox until then. Its age and its ladder go on.",
    body: snoozeSchema,
  }),
  onEscalation("note", addNote, {
    summary: "Leave a private note",
    description: "Members see it in the console. No agent does.",
    body: noteSchema,
  }),
];
