"use server";

import { asMember } from "@/app/_server/act";
import { createKey, type KeyRequest, revokeKey } from "@/lib/access/keys";
import type { ActionResult } from "@/lib/platform/action-result";

export async function createKeyAction(
  org: string,
  request: KeyRequest,
): Promise<ActionResult<string>> {
  return asMember(org, (member) => createKey(member, request));
}

export async function revokeKeyAction(org: string, id: string): Promise<ActionResult> {
  return asMember(org, (member) => revokeKey(member, id));
}
