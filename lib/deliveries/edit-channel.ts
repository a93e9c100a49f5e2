import { type Actor, requireRole } from "../access/actor";
import type { ChannelType } from "../generated/prisma/enums";
import { db } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { listChanges } from "../platform/history-changes";
import { parseInput } from "../platform/input/parse";
import { refuseIfStale, type Seen } from "../platform/input/rebase";
import { encrypt } from "../platform/keyring";
import { CHANNEL_KINDS, settingsOf } from "./channels/kinds";
import { findChannel, presentChannel, readChannel, warningsAbout } from "./manage";
import { reviveChannel } from "./revive";
import { channelChangeSchema, type PresentedChannel } from "./schema";

type Settings = Record<string, unknown>;

const outline = ({ name, target }: PresentedChannel) => ({ name, target });

function dropReplaced(type: ChannelType, before: Settings, change: Settings): Settings {
  const isChanged = (name: string): boolean =>
    !!change[name] && `${change[name]}` !== `${before[name]}`;
  const replaced = CHANNEL_KINDS[type].listReplaced?.(isChanged, before) ?? [];
  return Object.fromEntries(replaced.map((name) => [name, null]));
}

/** Otherwise an admin could learn a stored secret, by pointing the channel at a server of their own. */
function refuseMovingSecrets(
  type: ChannelType,
  before: Settings,
  after: Settings,
  change: Settings,
): void {
  for (const [secret, places] of Object.entries(CHANNEL_KINDS[type].secretDestinations)) {
    const isMoved = places.some((place) => after[place] !== before[place]);
    if (isMoved && after[secret] !== undefined && change[secret] === undefined) {
      throw invalid(secret, "It would now be sent to another place, so enter it again.");
    }
  }
}

/** What is left out stays as it is. The channel keeps its place in rules, and what is queued for it. */
export async function editChannel(
  actor: Actor,
  id: string,
  input: unknown,
  seen?: Seen,
): Promise<PresentedChannel> {
  await findChannel(actor, id);
  requireRole(actor, "admin");
  const change = parseInput(channelChangeSchema, input);
  const edited = await db().$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT FROM "Channel" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
    const channel = await transaction.channel.findFirst({ where: { id, removedAt: null } });
    if (!channel) throw new Problem("not_found", "That channel has been removed.");
    const { secret, ...stored } = settingsOf<Settings>(channel);
    const before: Settings = { type: channel.type, name: channel.name, ...stored };
    for (const fixed of ["type", "agent"]) {
      if (fixed in change && change[fixed] !== (before[fixed] ?? null))
        throw invalid(fixed, "This cannot be changed. Add another channel.");
    }
    const merged = Object.entries({
      ...before,
      ...dropReplaced(channel.type, before, change),
      ...change,
    }).filter(([, value]) => value !== null);
    const { name, everything, given } = readChannel(Object.fromEntries(merged));
    refuseMovingSecrets(channel.type, before, given, change);
    const data = { name, everything, settings: encrypt(JSON.stringify({ ...given, secret })) };
    if (seen) {
      const [was, will] = [presentChannel(channel), presentChannel({ ...channel, ...data })];
      refuseIfStale(outline(will), seen, outline(was));
    }
    const saved = await transaction.channel.update({ where: { id }, data });
    const changes = listChanges(outline(presentChannel(channel)), outline(presentChannel(saved)));
    const detail = { id, name, changed: Object.keys(change), changes };
    await recordHistory(transaction, actor, "channel_changed", { detail });
    const isOnlyRenamed = detail.changed.every((field) => field === "name");
    return isOnlyRenamed ? saved : reviveChannel(transaction, id);
  });
  publish("settings");
  const { host } = CHANNEL_KINDS[edited.type].describe(settingsOf(edited));
  return { ...presentChannel(edited), warnings: await warningsAbout(host) };
}
