"use server";

import { asMember } from "@/app/_server/act";
import type { MemberActor } from "@/lib/access/actor";
import type { ActionResult } from "@/lib/platform/action-result";
import { assignEscalation } from "@/lib/teamwork/assign";
import { claimEscalation, releaseEscalation } from "@/lib/teamwork/claim";
import { addNote } from "@/lib/teamwork/notes";
import { markClosed, markOpened } from "@/lib/teamwork/presence";
import { snoozeEscalation } from "@/lib/teamwork/snooze";

/** The row that an operation returns holds sealed values, and must not reach the browser. */
function without(
  org: string,
  work: (member: MemberActor) => Promise<unknown>,
): Promise<ActionResult> {
  return asMember(org, async (member) => void (await work(member)));
}

export async function markOpenedAction(org: string, id: string): Promise<ActionResult> {
  return without(org, (member) => markOpened(member, String(id)));
}

export async function markClosedAction(org: string, id: string): Promise<ActionResult> {
  return without(org, (member) => markClosed(member, String(id)));
}

export async function claimAction(org: string, id: string): Promise<ActionResult> {
  return without(org, (member) => claimEscalation(member, String(id), {}));
}

export async function releaseAction(org: string, id: string): Promise<ActionResult> {
  return without(org, (member) => releaseEscalation(member, String(id)));
}

export async function assignAction(
  org: string,
  id: string,
  to: string | null,
): Promise<ActionResult> {
  return without(org, (member) => assignEscalation(member, String(id), { to }));
}

export async function snoozeAction(
  org: string,
  id: string,
  until: string | null,
): Promise<ActionResult> {
  return without(org, (member) => snoozeEscalation(member, String(id), { until }));
}

export async function addNoteAction(org: string, id: string, note: string): Promise<ActionResult> {
  return without(org, (member) => addNote(member, String(id), { note }));
}
