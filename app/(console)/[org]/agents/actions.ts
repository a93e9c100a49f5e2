"use server";

import { asMember } from "@/app/_server/act";
import { updateAgent } from "@/lib/access/agents";
import type { Outcome } from "@/lib/outcome";

export async function updateAgentAction(
  org: string,
  name: string,
  input: unknown,
): Promise<Outcome<unknown>> {
  return asMember(org, (member) => updateAgent(member, name, input));
}
