"use server";

import { asMember } from "@/app/_server/act";
import type { ActionResult } from "@/lib/platform/action-result";
import type { Seen } from "@/lib/platform/input/rebase";
import { rearrangeRoutingRule, saveFallback, saveRoutingRule } from "@/lib/routing/manage";
import { type RouteReplay, replayRoutingRule } from "@/lib/routing/replay";

export async function saveRoutingRuleAction(
  org: string,
  rule: unknown,
  seen: Seen,
): Promise<ActionResult<string>> {
  return asMember(org, (member) => saveRoutingRule(member, rule, seen));
}

export async function replayRoutingRuleAction(
  org: string,
  rule: unknown,
): Promise<ActionResult<RouteReplay>> {
  return asMember(org, (member) => replayRoutingRule(member, rule));
}

export async function rearrangeRoutingRuleAction(
  org: string,
  id: string,
  to: string,
  seen: Seen,
): Promise<ActionResult> {
  return asMember(org, (member) => rearrangeRoutingRule(member, { id, to }, seen));
}

export async function saveFallbackAction(
  org: string,
  fallback: unknown,
  seen: Seen,
): Promise<ActionResult> {
  return asMember(org, (member) => saveFallback(member, fallback, seen));
}
