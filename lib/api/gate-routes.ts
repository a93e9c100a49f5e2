import { z } from "zod";
import { resumeAgent } from "../answering/resume-agent";
import { waitQuery } from "../escalations/schema/queries";
import { checkCall } from "../gate/check-call";
import type { GateResult } from "../gate/result";
import { reportRun } from "../gate/runs";
import { gateReplySchema, gateSchema, runSchema, suspendSchema, toolsSchema } from "../gate/schema";
import { agentStatusSchema, readAgentStatus } from "../gate/status";
import { suspendAgent } from "../gate/suspend";
import { listTools } from "../gate/tools";
import type { WaitOptions } from "../platform/events/poll";
import { parseInput } from "../platform/input/parse";
import { jsonReply } from "./replies";
import type { Route, RouteCall } from "./route";
import type { HttpReply } from "./transport";

function patienceOf({ query, hangUp }: RouteCall): WaitOptions {
  const { wait: seconds } = parseInput(waitQuery, query);
  return { seconds, signal: seconds ? hangUp() : undefined };
}

async function replyWith(
  { show }: RouteCall,
  { result, message, row, warnings }: GateResult & { warnings: string[] },
): Promise<HttpReply> {
  const escalation = row ? await show(row) : null;
  return jsonReply({ result, message: message ?? escalation?.message, escalation, warnings });
}

export const GATE_ROUTES: Route[] = [
  {
    name: "gate",
    method: "POST",
    path: "/gate",
    audience: "Agents",
    summary: "Ask whether a call may run",
    description:
      "Run it only on allow. Escalated with an approval: wait for it, then redeem it. Escalated with an alert: the agent is suspended, so wait for that and ask again.",
    query: waitQuery,
    headers: { "Idempotency-Key": "Means the same as key." },
    body: gateSchema,
    reply: gateReplySchema,
    async handle(call) {
      const { actor, body, header } = call;
      return replyWith(
        call,
        await checkCall(actor, body, patienceOf(call), header("idempotency-key")),
      );
    },
  },
  {
    name: "reportRun",
    method: "POST",
    path: "/runs",
    audience: "Agents",
    summary: "Report a run's start or end",
    description: "Each counts once towards the agent's limits. Start the run only on allow.",
    query: waitQuery,
    body: runSchema,
    reply: gateReplySchema,
    handle: async (call) =>
      replyWith(call, await reportRun(call.actor, call.body, patienceOf(call))),
  },
  {
    name: "listTools",
    method: "POST",
    path: "/tools",
    audience: "Agents",
    summary: "List the agent's tools",
    description: "Puts them on its page before they are first called. This permits nothing.",
    body: toolsSchema,
    reply: z.object({ listed: z.int() }),
    handle: async ({ actor, body }) => jsonReply(await listTools(actor, body)),
  },
  {
    name: "getAgentStatus",
    method: "GET",
    path: "/agents/{name}/status",
    audience: "Members",
    summary: "Read an agent's status",
    description: "Whether it is running, suspended or stopped, and what it has spent today.",
    reply: agentStatusSchema,
    handle: async ({ actor, id }) => jsonReply(await readAgentStatus(actor, id)),
  },
  {
    name: "suspendAgent",
    method: "POST",
    path: "/agents/{name}/suspend",
    audience: "Members",
    summary: "Suspend an agent",
    description: "Needs the operator role. Its calls and runs wait until a person resumes it.",
    body: suspendSchema,
    reply: agentStatusSchema,
    handle: async ({ actor, id, body }) => jsonReply(await suspendAgent(actor, id, body)),
  },
  {
    name: "resumeAgent",
    method: "POST",
    path: "/agents/{name}/resume",
    audience: "Members",
    summary: "Resume an agent",
    description: "Needs the operator role. Lifts a suspension or a stop.",
    reply: agentStatusSchema,
    handle: async ({ actor, id }) => jsonReply(await resumeAgent(actor, id)),
  },
];
