"use server";

import { asMember } from "@/app/_server/act";
import type { FindingState } from "@/lib/findings/schema";
import { setFindingState } from "@/lib/findings/set-state";
import type { ActionResult } from "@/lib/platform/action-result";

export async function settleFindingAction(
  org: string,
  id: string,
  state: FindingState,
  ruleId?: string,
): Promise<ActionResult> {
  return asMember(org, (member) => setFindingState(member, { id, state, ruleId }));
}
