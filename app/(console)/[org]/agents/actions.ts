"use server";

import { asMember } from "@/app/_server/act";
import { resumeAgent, suspendAgent } from "@/lib/escalations/gate/suspend";
import type { Outcome } from "@/lib/outcome";
import { updateAgent } from "@/lib/policy/settings";

export async function updateAgentAction(
  org: string,
  name: string,
  input: unknown,
): Promise<Outcome<unknown>> {
  return asMember(org, (member) => updateAgent(member, name, input));
}

export async function suspendAgentAction(org: string, name: string): Promise<Outcome<unknown>> {
  return asMember(org, (member) => suspendAgent(member, name, {}));
}

export async function resumeAgentAction(org: string, name: string): Promise<Outcome<unknown>> {
  return asMember(org, (member) => resumeAgent(member, name));
}
