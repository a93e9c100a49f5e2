"use server";

import { asMember } from "@/app/_server/act";
import { settleFinding } from "@/lib/insights/findings/findings";
import type { FindingState } from "@/lib/insights/findings/schema";
import type { Outcome } from "@/lib/outcome";

export async function settleFindingAction(
  org: string,
  id: string,
  state: FindingState,
): Promise<Outcome> {
  return asMember(org, (member) => settleFinding(member, { id, state }));
}
