"use server";

import { asMember } from "@/app/_server/act";
import { createOrganization } from "@/lib/access/organizations";
import { updateOrganizationPolicy } from "@/lib/escalations/update-settings";
import type { ActionResult } from "@/lib/platform/action-result";
import type { Seen } from "@/lib/platform/input/rebase";
import { renameOrganization, setMaskingPolicy, setRetention } from "@/lib/settings/organization";

/** Returns the new organization's slug. */
export async function createOrganizationAction(
  org: string,
  input: unknown,
): Promise<ActionResult<string>> {
  return asMember(org, async (member) => (await createOrganization(member, input)).slug);
}

export async function renameOrganizationAction(
  org: string,
  input: unknown,
  seen: Seen,
): Promise<ActionResult> {
  return asMember(org, (member) => renameOrganization(member, input, seen));
}

export async function setMaskingPolicyAction(
  org: string,
  input: unknown,
  seen: Seen,
): Promise<ActionResult> {
  return asMember(org, (member) => setMaskingPolicy(member, input, seen));
}

export async function setRetentionAction(
  org: string,
  input: unknown,
  seen: Seen,
): Promise<ActionResult> {
  return asMember(org, (member) => setRetention(member, input, seen));
}

export async function updatePolicyAction(
  org: string,
  input: unknown,
  seen: Seen,
): Promise<ActionResult<unknown>> {
  return asMember(org, (member) => updateOrganizationPolicy(member, input, seen));
}
