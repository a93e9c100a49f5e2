"use server";

import { asMember } from "@/app/_server/act";
import { setAvailability } from "@/lib/access/availability";
import { removeTeam, saveTeam } from "@/lib/access/teams";
import type { ActionResult } from "@/lib/platform/action-result";
import type { Seen } from "@/lib/platform/input/rebase";

export async function saveTeamAction(
  org: string,
  team: unknown,
  seen: Seen,
): Promise<ActionResult<string>> {
  return asMember(org, (member) => saveTeam(member, team, seen));
}

export async function removeTeamAction(org: string, id: string): Promise<ActionResult> {
  return asMember(org, (member) => removeTeam(member, id));
}

export async function setAvailabilityAction(org: string, change: unknown): Promise<ActionResult> {
  return asMember(org, (member) => setAvailability(member, change));
}
