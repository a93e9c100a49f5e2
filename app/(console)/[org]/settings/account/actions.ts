"use server";

import { attempt } from "@/app/_server/act";
import { currentSession } from "@/app/_server/session";
import { changePassword, renamePerson } from "@/lib/access/account";
import { endSignIn } from "@/lib/access/sign-ins";
import type { Outcome } from "@/lib/outcome";

export async function renameSelfAction(input: unknown): Promise<Outcome> {
  return attempt(async () => renamePerson((await currentSession()).person, input));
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
