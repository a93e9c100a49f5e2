"use client";

import { toast } from "sonner";
import { signOutAction } from "@/app/(auth)/actions";
import { callAction } from "../live/call-action";
import { Button } from "../ui/button";

export async function signOut(): Promise<void> {
  const outcome = await callAction(signOutAction);
  if (outcome.ok || outcome.code === "unauthenticated") location.assign("/sign-in");
  else toast.error(outcome.message);
}

export function SignOutButton() {
  return <Button onClick={signOut}>Sign out</Button>;
}
