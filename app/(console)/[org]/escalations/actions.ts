"use server";

import { asMember } from "@/app/_server/act";
import { confirmRestored } from "@/lib/answering/confirm-restored";
import { reveal } from "@/lib/answering/review";
import { stringifyJson } from "@/lib/platform/json/stringify";
import type { Outcome } from "@/lib/platform/outcome";
import { eraseEscalation } from "@/lib/records/erase-one";

export async function confirmRestoredAction(
  org: string,
  id: string,
  input: unknown,
): Promise<Outcome> {
  return asMember(org, async (member) => {
    await confirmRestored(member, String(id), input);
  });
}

export async function eraseAction(org: string, id: string, input: unknown): Promise<Outcome> {
  return asMember(org, (member) => eraseEscalation(member, String(id), input));
}

export async function revealAction(org: string, id: string): Promise<Outcome<string>> {
  return asMember(org, async (member) => stringifyJson(await reveal(member, String(id))));
}
