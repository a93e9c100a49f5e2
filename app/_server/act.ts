import { headers } from "next/headers";
import type { MemberActor } from "@/lib/access/actor";
import type { ActionResult } from "@/lib/platform/action-result";
import { toProblem } from "@/lib/platform/failure";
import { REQUEST_ID } from "@/lib/platform/log";
import { currentMember } from "./session";

export async function toActionResult<Value>(
  work: () => Promise<Value>,
): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    const { code, message, extras } = toProblem(error, (await headers()).get(REQUEST_ID));
    return { ok: false, code, message, errors: extras.errors };
  }
}

/** Runs an operation as the signed-in member of that organization. */
export function asMember<Value>(
  org: string,
  work: (member: MemberActor) => Promise<Value>,
): Promise<ActionResult<Value>> {
  return toActionResult(async () => work(await currentMember(String(org))));
}
