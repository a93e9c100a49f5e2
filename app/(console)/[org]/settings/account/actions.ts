"use server";

import { attempt } from "@/app/_server/act";
import { currentSession } from "@/app/_server/session";
import { changePassword, renamePerson } from "@/lib/access/account";
import { endSignIn } from "@/lib/access/sign-ins";
import type { Seen } from "@/lib/platform/input/rebase";
import type { Outcome } from "@/lib/platform/outcome";

export async function renameSelfAction(input: unknown, seen: Seen): Promise<Outcome> {
  return attempt(async () => renamePerson((await currentSession()).person, input, seen));
}

export async function changePasswordAction(input: unknown): Promise<Outcome> {
  return attempt(async () => {
    const { person, signInId } = await currentSession();
    await changePassword(person, signInId, input);
  });
}

export async function endSignInAction(id: string): Promise<Outcome> {
  return attempt(async () => endSignIn((await currentSession()).person, id));
}
