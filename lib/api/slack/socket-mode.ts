import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { quoteReceiver } from "../../deliveries/channels/channel";
import { settingsOf } from "../../deliveries/channels/kinds";
import { callSlack, type SlackAppSettings } from "../../deliveries/channels/slack";
import { checkedLookup, TIMEOUT_MS } from "../../deliveries/outbound/post";
import type { Channel } from "../../generated/prisma/client";
import { inBackground } from "../../platform/background";
import { db } from "../../platform/db";
import { publish } from "../../platform/events/publish";
import { parseEmbedded } from "../../platform/json/parse";
import { childAt } from "../../platform/json/value";
import { startSweeping } from "../../platform/timer";
import { handleClick } from "./click";

// Slack's own client cannot be given a resolver, so it would pass by the check on private addresses.

const LONGEST_PAUSE_MS = 60_000;
const PING_MS = 30_000;
const FAILURE = "Socket Mode: ";

async function noteHealth({ id, organizationId }: Channel, error?: string): Promise<void> {
  const where = error ? { id } : { id, error: { startsWith: FAILURE } };
  const { count } = await db().channel.updateMany({
    where,
    data: { error: error ? FAILURE + quoteReceiver(error) : null },
  });
  if (count > 0) publish(`organization:${organizationId}`);
}

/** One connection, until Slack or the network ends it. */
async function listenOnce(channel: Channel, stop: AbortSignal): Promise<void> {
  const { apiUrl, appToken = "" } = settingsOf<SlackAppSettings>(channel);
  const opened = await callSlack(apiUrl, appToken, "apps.connections.open");
  if (opened.outcome !== "sent") throw new Error(opened.error);
  const url = new URL(opened.reply?.url ?? "");
  const options = {
    lookup: await checkedLookup(url.hostname),
    handshakeTimeout: TIMEOUT_MS,
    maxPayload: 1024 * 1024,
  };
  const socket = new WebSocket(url, options).on("error", () => {});
  let isAlive = true;
  const pings = setInterval(() => {
    if (isAlive) socket.ping();
    else socket.terminate();
    isAlive = false;
  }, PING_MS);
  socket.on("pong", () => (isAlive = true));
  socket.on("message", (data) => {
    const envelope = parseEmbedded(String(data));
    const [type, id] = [childAt(envelope, "type"), childAt(envelope, "envelope_id")];
    if (id) socket.send(JSON.stringify({ envelope_id: id }));
    if (type === "hello") inBackground("note Slack's health", noteHealth(channel));
    if (type === "interactive")
      inBackground("act on a Slack click", handleClick(channel, childAt(envelope, "payload")));
    if (type === "disconnect") socket.close();
  });
  try {
    await once(socket, "close", { signal: stop });
  } finally {
    clearInterval(pings);
    socket.terminate();
  }
}

async function keepListening(channel: Channel, stop: AbortSignal): Promise<void> {
  for (let pauseMs = 250; !stop.aborted; ) {
    try {
      await listenOnce(channel, stop);
      pauseMs = 250;
    } catch (error) {
      pauseMs = Math.min(4 * pauseMs, LONGEST_PAUSE_MS);
      if (!stop.aborted)
        inBackground("note Slack's health", noteHealth(channel, (error as Error).message));
    }
    await sleep(pauseMs, undefined, { signal: stop }).catch(() => {});
  }
}

/** Keeps a connection for each Slack app that has an app token. Returns the way to stop. */
export function startSocketMode(): () => void {
  const connections = new Map<string, AbortController>();
  let stopped = false;

  function keepOnly(channels: Channel[]): void {
    // By their settings too, so that an edited channel connects afresh.
    const wanted = new Map(channels.map((channel) => [channel.id + channel.settings, channel]));
    for (const [key, connection] of connections) {
      if (wanted.has(key)) continue;
      connection.abort();
      connections.delete(key);
    }
    for (const [key, channel] of wanted) {
      if (connections.has(key)) continue;
      const connection = new AbortController();
      connections.set(key, connection);
      void keepListening(channel, connection.signal);
    }
  }

  const stopWatching = startSweeping("connect to Slack", "settings", async () => {
    const apps = await db().channel.findMany({ where: { type: "slack_app", removedAt: null } });
    if (!stopped) keepOnly(apps.filter((app) => settingsOf<SlackAppSettings>(app).appToken));
    return undefined;
  });
  return () => {
    stopped = true;
    stopWatching();
    keepOnly([]);
  };
}
