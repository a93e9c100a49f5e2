"use server";

import { asMember } from "@/app/_server/act";
import { createKey, type KeyRequest, revokeKey } from "@/lib/access/keys";
import type { Outcome } from "@/lib/platform/outcome";

export async function createKeyAction(org: string, request: KeyRequest): Promise<Outcome<string>> {
  return asMember(org, (member) => createKey(member, request));
}

export async function revokeKeyAction(org: string, id: string): Promise<Outcome> {
  return asMember(org, (member) => revokeKey(member, id));
}
