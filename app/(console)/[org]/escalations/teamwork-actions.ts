"use server";

import { asMember } from "@/app/_server/act";
import type { MemberActor } from "@/lib/access/actor";
import type { Outcome } from "@/lib/platform/outcome";
import { assign } from "@/lib/teamwork/assign";
import { claim, release } from "@/lib/teamwork/claim";
import { addNote } from "@/lib/teamwork/notes";
import { markClosed, markOpened } from "@/lib/teamwork/presence";
import { snooze } from "@/lib/teamwork/snooze";

/** The row that an operation returns holds sealed values, and must not reach the browser. */
function without(org: string, work: (member: MemberActor) => Promise<unknown>): Promise<Outcome> {
  return asMember(org, async (member) => void (await work(member)));
}

export async function markOpenedAction(org: string, id: string): Promise<Outcome> {
  return without(org, (member) => markOpened(member, String(id)));
}

export async function markClosedAction(org: string, id: string): Promise<Outcome> {
  return without(org, (member) => markClosed(member, String(id)));
}

export async function claimAction(org: string, id: string): Promise<Outcome> {
  return without(org, (member) => claim(member, String(id), {}));
}

export async function releaseAction(org: string, id: string): Promise<Outcome> {
  return without(org, (member) => release(member, String(id)));
}

export async function assignAction(org: string, id: string, to: string | null): Promise<Outcome> {
  return without(org, (member) => assign(member, String(id), { to }));
}

export async function snoozeAction(
  org: string,
  id: string,
  until: string | null,
): Promise<Outcome> {
  return without(org, (member) => snooze(member, String(id), { until }));
}

export async function addNoteAction(org: string, id: string, note: string): Promise<Outcome> {
  return without(org, (member) => addNote(member, String(id), { note }));
}
