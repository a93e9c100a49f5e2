"use server";

import { asMember } from "@/app/_server/act";
import {
  confirmLookAlike,
  mergeGroups,
  type OfferSide,
  refuseLookAlike,
  type Split,
  splitGroup,
} from "@/lib/insights/grouping/regroup";
import type { ActionResult } from "@/lib/platform/action-result";

export async function splitGroupAction(
  org: string,
  escalationId: string,
  seen: Split,
): Promise<ActionResult> {
  return asMember(org, (member) => splitGroup(member, String(escalationId), seen));
}

export async function mergeGroupsAction(
  org: string,
  fromId: string,
  intoId: string,
): Promise<ActionResult> {
  return asMember(org, (member) => mergeGroups(member, String(fromId), String(intoId)));
}

export async function confirmLookAlikeAction(
  org: string,
  sides: OfferSide[],
): Promise<ActionResult> {
  return asMember(org, (member) => confirmLookAlike(member, sides));
}

export async function refuseLookAlikeAction(
  org: string,
  sides: OfferSide[],
): Promise<ActionResult> {
  return asMember(org, (member) => refuseLookAlike(member, sides));
}
