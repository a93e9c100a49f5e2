"use server";

import { asMember } from "@/app/_server/act";
import { editChannel } from "@/lib/deliveries/edit-channel";
import { resendDelivery } from "@/lib/deliveries/log";
import { removeChannel, testChannel } from "@/lib/deliveries/manage";
import type { PresentedChannel } from "@/lib/deliveries/schema";
import { setSlackLink } from "@/lib/deliveries/slack-link";
import type { ActionResult } from "@/lib/platform/action-result";
import type { Seen } from "@/lib/platform/input/rebase";
import { createChannel } from "@/lib/routing/create-channel";

export async function createChannelAction(
  org: string,
  channel: unknown,
): Promise<ActionResult<PresentedChannel>> {
  return asMember(org, (member) => createChannel(member, channel));
}

export async function editChannelAction(
  org: string,
  id: string,
  change: unknown,
  seen: Seen,
): Promise<ActionResult<PresentedChannel>> {
  return asMember(org, (member) => editChannel(member, String(id), change, seen));
}

/** Returns why the test did not arrive, if it did not. */
export async function testChannelAction(
  org: string,
  id: string,
): Promise<ActionResult<string | null>> {
  return asMember(org, async (member) => (await testChannel(member, String(id))).error);
}

export async function removeChannelAction(org: string, id: string): Promise<ActionResult> {
  return asMember(org, async (member) => void (await removeChannel(member, String(id))));
}

export async function resendDeliveryAction(org: string, id: string): Promise<ActionResult> {
  return asMember(org, async (member) => void (await resendDelivery(member, String(id))));
}

export async function setSlackLinkAction(org: string, linked: boolean): Promise<ActionResult> {
  return asMember(org, (member) => setSlackLink(member, linked === true));
}
