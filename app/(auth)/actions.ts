"use server";

import { z } from "zod";
import { acceptInvitation } from "@/lib/access/join";
import { requestPasswordReset } from "@/lib/access/password-reset";
import { completeSetup } from "@/lib/access/setup";
import { endSignIn } from "@/lib/access/sign-ins";
import type { ActionResult } from "@/lib/platform/action-result";
import { config } from "@/lib/platform/config";
import { Problem } from "@/lib/platform/errors";
import { parseInput } from "@/lib/platform/input/parse";
import { toActionResult } from "../_server/act";
import { PROVIDER, SignInRefused, signIn, signOut } from "../_server/auth";
import { currentSession } from "../_server/session";

const credentials = z.object({ email: z.string(), password: z.string() });

async function signInWith(input: unknown): Promise<void> {
  try {
    await signIn("credentials", { ...parseInput(credentials, input), redirect: false });
  } catch (error) {
    throw error instanceof SignInRefused ? error.problem : error;
  }
}

export async function signInAction(input: unknown): Promise<ActionResult> {
  return toActionResult(() => signInWith(input));
}

/** Returns the identity provider's address. next-auth leads back only to this installation. */
export async function singleSignOnAction(destination: string): Promise<ActionResult<string>> {
  return toActionResult(async () => {
    if (!config().singleSignOn) throw new Problem("not_found", "Single sign-on is not set up.");
    return signIn(PROVIDER, { redirect: false, redirectTo: String(destination) });
  });
}

export async function signOutAction(): Promise<ActionResult> {
  return toActionResult(async () => {
    const { person, signInId } = await currentSession();
    await endSignIn(person, signInId);
    await signOut({ redirect: false });
  });
}

export async function requestPasswordResetAction(input: unknown): Promise<ActionResult> {
  return toActionResult(() => requestPasswordReset(input));
}

/** Returns the new organization's slug. */
export async function setUpAction(token: string, input: unknown): Promise<ActionResult<string>> {
  return toActionResult(async () => {
    const { slug } = await completeSetup(String(token), input);
    await signInWith(input);
    return slug;
  });
}

/** Returns the slug of the link's organization, if it has one. */
export async function joinAction(
  token: string,
  input: object,
): Promise<ActionResult<string | null>> {
  return toActionResult(async () => {
    const { email, organization } = await acceptInvitation(String(token), input);
    await signInWith({ ...input, email });
    return organization?.slug ?? null;
  });
}
