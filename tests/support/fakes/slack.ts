import { createHmac } from "node:crypto";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { now } from "@/lib/platform/clock";
import { answerButtons, content, posting } from "./block-kit";
import { PATIENTLY } from "./inbox";
import { fakeService } from "./service";

const SIGNING_SECRET = "a-signing-secret";
export const APP_TOKEN = "xapp-for-tests";
const BOT_TOKEN = "xoxb-for-tests";
const CHANNEL = "C0ESCALATIONS";
const TEAM = "T0ACME";

export const slackError = (error: string) => ({ body: { ok: false, error } });

/** One message a second, though Slack lets a short burst through. */
function rateLimit() {
  const times = [];
  return () => {
    times.push(now().getTime());
    if (times.at(-1) - times.at(-3) < 1000) throw new Error("rate_limited");
  };
}

export async function fakeIncomingWebhook() {
  const countPost = rateLimit();
  const service = await fakeService({
    read({ path, body }) {
      expect(path).toBe("/services/T0/B0/a-secret-path");
      countPost();
      return posting.parse(JSON.parse(body));
    },
    reply(message, keep) {
      keep(message);
      return { body: "ok" };
    },
    refusal: { status: 400, body: "invalid_payload" },
  });
  const url = `${service.origin}/services/T0/B0/a-secret-path`;
  return { ...service, settings: { type: "slack", url } };
}

function readCall({ path, headers, body }) {
  const method = path.replace("/api/", "");
  const token = method === "apps.connections.open" ? APP_TOKEN : BOT_TOKEN;
  expect(headers.authorization).toBe(`Bearer ${token}`);
  const fields = Object.fromEntries(new URLSearchParams(body));
  for (const name of ["blocks", "unfurl_links", "unfurl_media"])
    if (name in fields) fields[name] = JSON.parse(fields[name]);
  if (method.startsWith("chat.")) {
    expect(fields.channel).toBe(CHANNEL);
    (method === "chat.postMessage" ? posting : content).parse(fields);
  }
  return { method, ...fields };
}

/** The Web API and Socket Mode. A user's id is the local part of their address. */
export async function fakeSlackApp(credentials: object = { signingSecret: SIGNING_SECRET }) {
  const countPost = rateLimit();
  const posted = [];
  const methods = {
    "chat.postMessage"(call, keep) {
      countPost();
      const ts = `1800000000.${String(posted.length + 1).padStart(5, "0")}0`;
      posted.push(ts);
      keep({ ...call, ts });
      return { channel: CHANNEL, ts };
    },
    "chat.update"(call, keep) {
      expect(posted).toContain(call.ts);
      keep(call);
    },
    "chat.postEphemeral": (call, keep) => void keep(call),
    "users.lookupByEmail": ({ email }) => ({ user: { id: email.split("@")[0], team_id: TEAM } }),
    "apps.connections.open": () => ({ url: `${service.origin.replace("http", "ws")}/link` }),
  };
  const service = await fakeService({
    read: readCall,
    reply: (call, keep) => ({ body: { ok: true, ...methods[call.method](call, keep) } }),
    refusal: slackError("invalid_blocks"),
  });

  const sockets = new WebSocketServer({ server: service.server, path: "/link" });
  sockets.on("connection", (socket) => socket.send(JSON.stringify({ type: "hello" })));
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
  });

  async function connection() {
    await expect.poll(() => sockets.clients.size, PATIENTLY).toBe(1);
    return [...sockets.clients][0];
  }

  return {
    ...service,
    settings: {
      type: "slack_app",
      botToken: BOT_TOKEN,
      channel: CHANNEL,
      apiUrl: `${service.origin}/api`,
      ...credentials,
    },
    /** Resolves once the envelope is acknowledged. */
    async sendEnvelope(payload) {
      const socket = await connection();
      const envelope_id = crypto.randomUUID();
      socket.send(JSON.stringify({ type: "interactive", envelope_id, payload }));
      expect(JSON.parse((await once(socket, "message"))[0])).toEqual({ envelope_id });
    },
    /** As Slack does every few hours. */
    async refreshConnection() {
      const socket = await connection();
      socket.send(JSON.stringify({ type: "disconnect", reason: "refresh_requested" }));
      await once(socket, "close");
    },
  };
}

let clicks = 0;

export function clickOn(message, label: string, user: string, team = TEAM) {
  const { action_id, value } = answerButtons(message).find(({ text }) => text.text === label);
  return {
    type: "block_actions",
    team: { id: TEAM },
    user: { id: user, team_id: team },
    channel: { id: CHANNEL },
    actions: [{ action_id, value, action_ts: `1800000001.${++clicks}` }],
  };
}

export function signedRequest(payload, { secret = SIGNING_SECRET, ageSeconds = 0 } = {}) {
  const body = String(new URLSearchParams({ payload: JSON.stringify(payload) }));
  const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds);
  const digest = createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex");
  const headers = {
    "content-type": "application/x-www-form-urlencoded",
    "x-slack-request-timestamp": timestamp,
    "x-slack-signature": `v0=${digest}`,
  };
  return { body, headers };
}
