"use server";

import { asMember } from "@/app/_server/act";
import { inviteMember, withdrawInvitation } from "@/lib/access/invitations";
import { changeRole, removeMember } from "@/lib/access/members";
import type { ActionResult } from "@/lib/platform/action-result";
import type { Seen } from "@/lib/platform/input/rebase";

export async function inviteAction(org: string, input: unknown): Promise<ActionResult<string>> {
  return asMember(org, (member) => inviteMember(member, input));
}

export async function withdrawInvitationAction(org: string, id: string): Promise<ActionResult> {
  return asMember(org, (member) => withdrawInvitation(member, id));
}

export async function changeRoleAction(
  org: string,
  input: unknown,
  seen: Seen,
): Promise<ActionResult> {
  return asMember(org, (member) => changeRole(member, input, seen));
}

export async function removeMemberAction(org: string, id: string): Promise<ActionResult> {
  return asMember(org, (member) => removeMember(member, id));
}
