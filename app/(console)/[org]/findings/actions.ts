"use server";

import { asMember } from "@/app/_server/act";
import type { FindingState } from "@/lib/findings/schema";
import { settleFinding } from "@/lib/findings/settle-finding";
import type { Outcome } from "@/lib/platform/outcome";

export async function settleFindingAction(
  org: string,
  id: string,
  state: FindingState,
  ruleId?: string,
): Promise<Outcome> {
  return asMember(org, (member) => settleFinding(member, { id, state, ruleId }));
}
