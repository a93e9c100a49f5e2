"use server";

import { asMember } from "@/app/_server/act";
import { parseBody } from "@/lib/api/read-body";
import { type CallDraft, draftCall } from "@/lib/insights/draft-call";
import type { ActionResult } from "@/lib/platform/action-result";
import { addWording, createRule, revokeRule } from "@/lib/standing-answers/manage";
import { type Replay, replayRule } from "@/lib/standing-answers/replay";

// Rules cross as JSON text, so that the numbers in their conditions keep their digits.

export async function replayRuleAction(org: string, rule: string): Promise<ActionResult<Replay>> {
  return asMember(org, (member) => replayRule(member, parseBody(String(rule))));
}

export async function draftCallAction(
  org: string,
  tool: string,
  agent: string,
): Promise<ActionResult<CallDraft>> {
  const scope = { tool: String(tool).trim(), agent: agent ? String(agent) : undefined };
  return asMember(org, (member) => draftCall(member, scope));
}

export async function createRuleAction(org: string, rule: string): Promise<ActionResult<string>> {
  return asMember(org, async (member) => (await createRule(member, parseBody(String(rule)))).id);
}

export async function revokeRuleAction(org: string, id: string): Promise<ActionResult> {
  return asMember(org, async (member) => void (await revokeRule(member, String(id))));
}

export async function addWordingAction(
  org: string,
  id: string,
  wording: string,
): Promise<ActionResult> {
  return asMember(org, async (member) => void (await addWording(member, String(id), wording)));
}
