import { z } from "zod";
import { listFindings } from "../findings/findings";
import { findingsQuery, findingsSchema } from "../findings/schema";
import { readMetrics } from "../insights/metrics/metrics";
import { metricsQuery, metricsSchema } from "../insights/metrics/schema";
import { guidanceFor } from "../standing-answers/guidance";
import { createRule, listRules, revokeRule } from "../standing-answers/manage";
import {
  guidanceSchema,
  newRuleSchema,
  ruleSchema,
  savedRuleSchema,
} from "../standing-answers/schema";
import { jsonReply } from "./replies";
import type { Route } from "./route";

export const INSIGHT_ROUTES: Route[] = [
  {
    name: "getGuidance",
    method: "GET",
    path: "/guidance",
    audience: "Agents",
    summary: "Read guidance",
    description: "This agent's standing answers and capabilities, as instructions for its prompt.",
    reply: guidanceSchema,
    handle: async ({ actor }) => jsonReply(await guidanceFor(actor)),
  },
  {
    name: "createStandingAnswer",
    method: "POST",
    path: "/standing-answers",
    audience: "Members",
    summary: "Write a standing answer",
    description:
      "Needs the manager role. What it matches from now on is decided in the raise call itself.",
    body: newRuleSchema,
    reply: savedRuleSchema,
    statuses: { 201: "In force." },
    handle: async ({ actor, body }) => jsonReply(await createRule(actor, body), 201),
  },
  {
    name: "listStandingAnswers",
    method: "GET",
    path: "/standing-answers",
    audience: "Members",
    summary: "List standing answers",
    description: "All of them in one page, newest first, with revoked and expired ones.",
    reply: z.object({ items: z.array(ruleSchema), next: z.null() }),
    handle: async ({ actor }) => jsonReply({ items: await listRules(actor), next: null }),
  },
  {
    name: "revokeStandingAnswer",
    method: "POST",
    path: "/standing-answers/{id}/revoke",
    audience: "Members",
    summary: "Revoke a standing answer",
    description: "Needs the manager role. It stops at once. What it decided stays decided.",
    reply: ruleSchema,
    handle: async ({ actor, id }) => jsonReply(await revokeRule(actor, id)),
  },
  {
    name: "getMetrics",
    method: "GET",
    path: "/metrics",
    audience: "Members",
    summary: "Read the numbers",
    description: "What the dashboards show. Durations are in seconds, and tests never count.",
    query: metricsQuery,
    reply: metricsSchema,
    handle: async ({ actor, query }) => jsonReply(await readMetrics(actor, query)),
  },
  {
    name: "listFindings",
    method: "GET",
    path: "/findings",
    audience: "Members",
    summary: "List findings",
    description:
      "What to fix so that agents ask less, ranked by the waiting and review time it costs.",
    query: findingsQuery,
    reply: findingsSchema,
    handle: async ({ actor, query }) => jsonReply(await listFindings(actor, query)),
  },
];
