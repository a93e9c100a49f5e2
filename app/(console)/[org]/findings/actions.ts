"use server";

import { asMember } from "@/app/_server/act";
import type { FindingState } from "@/lib/findings/schema";
import { setFindingState } from "@/lib/findings/settle-finding";
import type { ActionResult } from "@/lib/platform/outcome";

export async function settleFindingAction(
  org: string,
  id: string,
  state: FindingState,
  ruleId?: string,
): Promise<ActionResult> {
  return asMember(org, (member) => setFindingState(member, { id, state, ruleId }));
}
