"use server";

import { asMember } from "@/app/_server/act";
import {
  createOrganization,
  renameOrganization,
  setMaskingPolicy,
} from "@/lib/access/organizations";
import type { Outcome } from "@/lib/outcome";

/** Returns the new organization's slug. */
export async function createOrganizationAction(
  org: string,
  input: unknown,
): Promise<Outcome<string>> {
  return asMember(org, async (member) => (await createOrganization(member, input)).slug);
}

export async function renameOrganizationAction(org: string, input: unknown): Promise<Outcome> {
  return asMember(org, (member) => renameOrganization(member, input));
}

export async function setMaskingPolicyAction(org: string, input: unknown): Promise<Outcome> {
  return asMember(org, (member) => setMaskingPolicy(member, input));
}
