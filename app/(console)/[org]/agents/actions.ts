"use server";

import { asMember } from "@/app/_server/act";
import { resumeAgent } from "@/lib/answering/resume-agent";
import { updateAgent } from "@/lib/escalations/update-settings";
import { suspendAgent } from "@/lib/gate/suspend";
import type { ActionResult } from "@/lib/platform/action-result";
import type { Seen } from "@/lib/platform/input/rebase";

export async function updateAgentAction(
  org: string,
  name: string,
  input: unknown,
  seen: Seen,
): Promise<ActionResult<unknown>> {
  return asMember(org, (member) => updateAgent(member, name, input, seen));
}

export async function suspendAgentAction(
  org: string,
  name: string,
): Promise<ActionResult<unknown>> {
  return asMember(org, (member) => suspendAgent(member, name, {}));
}

export async function resumeAgentAction(
  org: string,
  name: string,
  seen: { alert: string | null },
): Promise<ActionResult<unknown>> {
  return asMember(org, (member) => resumeAgent(member, name, seen));
}
