import { type Actor, requireRole } from "../access/actor";
import { db } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { record } from "../platform/history";
import { listChanges } from "../platform/history-changes";
import { parseInput } from "../platform/input/parse";
import { refuseIfStale, type Seen } from "../platform/input/rebase";
import { encrypt } from "../platform/keyring";
import { CHANNEL_KINDS, settingsOf } from "./channels/kinds";
import { defaultSecurity, findChannel, presentChannel, readChannel, warningsAbout } from "./manage";
import { reviveChannel } from "./revive";
import { channelChangeSchema, type PresentedChannel } from "./schema";

type Settings = Record<string, unknown>;

const outline = ({ name, target }: PresentedChannel) => ({ name, target });

/** The secrets that travel to a receiver, and the settings that say where and how. */
const SENT_TO: Record<string, string[]> = {
  password: ["host", "port", "security"],
  clientSecret: ["host", "port", "security", "tokenUrl"],
  refreshToken: ["tokenUrl"],
  botToken: ["apiUrl"],
  appToken: ["apiUrl"],
  routingKey: ["url"],
  token: ["url"],
};

/** A new value for the first makes the stored values of the others meaningless. */
const REPLACES: [string, string[]][] = [
  ["tokenUrl", ["password", "refreshToken", "scope"]],
  ["password", ["tokenUrl", "clientId", "clientSecret", "refreshToken", "scope"]],
  ["appToken", ["signingSecret"]],
  ["signingSecret", ["appToken"]],
];

function dropReplaced(before: Settings, change: Settings): Settings {
  const isNew = (name: string): boolean =>
    !!change[name] && `${change[name]}` !== `${before[name]}`;
  const replaced = REPLACES.flatMap(([name, others]) => (isNew(name) ? others : []));
  // Encryption that was the old port's default becomes the new port's.
  if (isNew("port") && before.security === defaultSecurity(before.port)) replaced.push("security");
  return Object.fromEntries(replaced.map((name) => [name, null]));
}

/** Or an admin could learn a stored secret, by pointing the channel at a server of their own. */
function refuseMovingSecrets(before: Settings, after: Settings, change: Settings): void {
  for (const [secret, places] of Object.entries(SENT_TO)) {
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
    const merged = Object.entries({ ...before, ...dropReplaced(before, change), ...change }).filter(
      ([, value]) => value !== null,
    );
    const { name, everything, given } = readChannel(Object.fromEntries(merged));
    refuseMovingSecrets(before, given, change);
    const data = { name, everything, settings: encrypt(JSON.stringify({ ...given, secret })) };
    if (seen) {
      const [was, will] = [presentChannel(channel), presentChannel({ ...channel, ...data })];
      refuseIfStale(outline(will), seen, outline(was));
    }
    const saved = await transaction.channel.update({ where: { id }, data });
    const changes = listChanges(outline(presentChannel(channel)), outline(presentChannel(saved)));
    const detail = { id, name, changed: Object.keys(change), changes };
    await record(transaction, actor, "channel_changed", { detail });
    const isOnlyRenamed = detail.changed.every((field) => field === "name");
    return isOnlyRenamed ? saved : reviveChannel(transaction, id);
  });
  publish("settings");
  const { host } = CHANNEL_KINDS[edited.type].describe(settingsOf(edited));
  return { ...presentChannel(edited), warnings: await warningsAbout(host) };
}
