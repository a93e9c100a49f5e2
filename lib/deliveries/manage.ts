import type { z } from "zod";
import { type Actor, type MemberActor, requireRole } from "../access/actor";
import { findAgent } from "../access/agents";
import { lockOrganization } from "../access/organizations";
import type { Channel } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { isId, newId } from "../platform/ids";
import { parseInput } from "../platform/input/parse";
import { encrypt } from "../platform/keyring";
import { directoryOf } from "../settings/directory";
import { CHANNEL_KINDS, sendThrough, settingsOf } from "./channels/kinds";
import { isRefusedAddress, reachableAddresses } from "./outbound/addresses";
import { reviveChannel } from "./revive";
import { channelTypeSchema, type PresentedChannel, type testResultSchema } from "./schema";

const MOST_CHANNELS = 500;

export function presentChannel(channel: Channel): PresentedChannel {
  const { id, type, name, disabled, error } = channel;
  const settings = settingsOf<{ agent?: string }>(channel);
  const status = disabled ? "disabled" : error ? "failing" : "working";
  return {
    id,
    type,
    name,
    target: CHANNEL_KINDS[type].describe(settings).target,
    agent: settings.agent ?? null,
    status,
    error,
  };
}

export async function findChannel(actor: Actor, id: string): Promise<Channel> {
  const where = { id, organizationId: actor.organization.id, removedAt: null };
  const channel = isId(id) && (await db().channel.findFirst({ where }));
  if (!channel) throw new Problem("not_found", "There is no channel with that id.");
  return channel;
}

export async function listChannels(actor: Actor): Promise<PresentedChannel[]> {
  requireRole(actor, "admin");
  const where = { organizationId: actor.organization.id, removedAt: null };
  return (await db().channel.findMany({ where, orderBy: { id: "asc" } })).map(presentChannel);
}

/** A name that does not resolve now may later, and a test will say so. */
export function warningsAbout(host: string): Promise<string[]> {
  return reachableAddresses(host).then(
    () => [],
    (error: unknown) => (isRefusedAddress(error) ? [error.message] : []),
  );
}

export function readChannel(input: unknown) {
  const kind = CHANNEL_KINDS[parseInput(channelTypeSchema, input).type];
  const { type, name = kind.label, ...given } = parseInput(kind.schema, input);
  return { type, name, everything: kind.hearsEverything?.(given) ?? true, given };
}

/** Call it through `createChannel`, whose `followUp` gives pending escalations their reminders. */
export async function insertChannel(
  actor: Actor,
  input: unknown,
  followUp: (transaction: Transaction, organizationId: string) => Promise<void>,
): Promise<PresentedChannel> {
  requireRole(actor, "admin");
  const { type, name, everything, given } = readChannel(input);
  const agent = given.agent ? await findAgent(actor, given.agent) : undefined;
  const kind = CHANNEL_KINDS[type];
  const secret = kind.createSecret?.();
  const settings = { ...given, secret };
  const organizationId = actor.organization.id;

  const channel = await db().$transaction(async (transaction) => {
    await lockOrganization(transaction, organizationId);
    const others = await transaction.channel.findMany({
      where: { organizationId, removedAt: null },
      select: { type: true },
    });
    if (others.length >= MOST_CHANNELS)
      throw new Problem("conflict", `There are already ${MOST_CHANNELS} channels.`);
    if (kind.onlyOne && others.some((other) => other.type === type)) {
      throw new Problem("conflict", `There is already ${kind.onlyOne}. Edit that one.`);
    }
    const data = {
      id: newId(),
      organizationId,
      type,
      name,
      agentId: agent?.id,
      everything,
    };
    await recordHistory(transaction, actor, "channel_created", { detail: data });
    await followUp(transaction, organizationId);
    return transaction.channel.create({
      data: { ...data, settings: encrypt(JSON.stringify(settings)) },
    });
  });
  publish("settings");
  return {
    ...presentChannel(channel),
    secret,
    warnings: await warningsAbout(kind.describe(settings).host),
  };
}

/** Its secrets are erased. Its deliveries stay in the log. */
export async function removeChannel(actor: Actor, id: string): Promise<PresentedChannel> {
  const channel = await findChannel(actor, id);
  requireRole(actor, "admin");
  await db().$transaction(async (transaction) => {
    await transaction.channel.update({
      where: { id },
      data: { removedAt: now(), settings: encrypt("{}") },
    });
    await transaction.delivery.updateMany({
      where: { channelId: id, status: "pending" },
      data: { status: "skipped", error: "The channel was removed.", letter: null },
    });
    await recordHistory(transaction, actor, "channel_removed", {
      detail: { id, name: channel.name },
    });
  });
  publish("settings");
  return presentChannel(channel);
}

/** Sent at once, so that the reply can say what happened. One that works enables the channel again. */
export async function testChannel(
  actor: Actor,
  id: string,
): Promise<z.output<typeof testResultSchema>> {
  const channel = await findChannel(actor, id);
  requireRole(actor, "admin");
  const text = `This is a test from Holdpoint, sent by ${actor.name}.`;
  const letter = { type: "letter", subject: "A test from Holdpoint", text } as const;
  const result = await sendThrough(channel, {
    ...letter,
    id: newId(),
    at: now(),
    recipient: actor.email,
  });
  const error = result.outcome === "sent" ? null : result.error;
  await db().$transaction(async (transaction) => {
    if (error) await transaction.channel.update({ where: { id }, data: { error } });
    else await reviveChannel(transaction, id);
    await recordHistory(transaction, actor, "channel_tested", { detail: { id, error } });
  });
  publish(`organization:${actor.organization.id}`);
  return { sent: error === null, error };
}

export interface ChannelHealth {
  /** Whether anyone outside the console hears of escalations. */
  any: boolean;
  failing: string[];
}

/** For admins' banners. */
export async function channelHealth(actor: MemberActor): Promise<ChannelHealth | null> {
  if (actor.role !== "admin") return null;
  const organizationId = actor.organization.id;
  const [{ channels }, failing] = await Promise.all([
    directoryOf(organizationId),
    db().channel.findMany({
      where: { organizationId, removedAt: null, error: { not: null } },
      select: { name: true },
    }),
  ]);
  return {
    any: channels.some(({ agentId }) => !agentId),
    failing: failing.map(({ name }) => name),
  };
}
