"use server";

import { asMember } from "@/app/_server/act";
import { confirmRestored } from "@/lib/answering/confirm-restored";
import { revealHiddenValues } from "@/lib/answering/review";
import type { ActionResult } from "@/lib/platform/action-result";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { eraseEscalation } from "@/lib/records/erase-one";

export async function confirmRestoredAction(
  org: string,
  id: string,
  input: unknown,
): Promise<ActionResult> {
  return asMember(org, async (member) => {
    await confirmRestored(member, String(id), input);
  });
}

export async function eraseAction(org: string, id: string, input: unknown): Promise<ActionResult> {
  return asMember(org, (member) => eraseEscalation(member, String(id), input));
}

export async function revealAction(org: string, id: string): Promise<ActionResult<string>> {
  return asMember(org, async (member) =>
    stringifyJson(await revealHiddenValues(member, String(id))),
  );
}
