"use server";

import { asMember } from "@/app/_server/act";
import type { Outcome } from "@/lib/outcome";
import { updateAgent } from "@/lib/policy/settings";

export async function updateAgentAction(
  org: string,
  name: string,
  input: unknown,
): Promise<Outcome<unknown>> {
  return asMember(org, (member) => updateAgent(member, name, input));
}
