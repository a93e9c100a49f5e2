"use server";

import { asMember } from "@/app/_server/act";
import { mergeGroups, splitGroup } from "@/lib/insights/grouping/regroup";
import type { Outcome } from "@/lib/outcome";

export async function splitGroupAction(org: string, escalationId: string): Promise<Outcome> {
  return asMember(org, (member) => splitGroup(member, String(escalationId)));
}

export async function mergeGroupsAction(
  org: string,
  fromId: string,
  intoId: string,
): Promise<Outcome> {
  return asMember(org, (member) => mergeGroups(member, String(fromId), String(intoId)));
}
