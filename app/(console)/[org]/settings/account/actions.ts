"use server";

import { toActionResult } from "@/app/_server/act";
import { currentSession } from "@/app/_server/session";
import { changePassword, renamePerson } from "@/lib/access/account";
import { endSignIn } from "@/lib/access/sign-ins";
import type { ActionResult } from "@/lib/platform/action-result";
import type { Seen } from "@/lib/platform/input/rebase";

export async function renameSelfAction(input: unknown, seen: Seen): Promise<ActionResult> {
  return toActionResult(async () => renamePerson((await currentSession()).person, input, seen));
}

export async function changePasswordAction(input: unknown): Promise<ActionResult> {
  return toActionResult(async () => {
    const { person, signInId } = await currentSession();
    await changePassword(person, signInId, input);
  });
}

export async function endSignInAction(id: string): Promise<ActionResult> {
  return toActionResult(async () => endSignIn((await currentSession()).person, id));
}
