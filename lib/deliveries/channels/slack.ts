import { isClosingEvent } from "../notice";
import { postToReceiver } from "../outbound/post";
import {
  type ChannelKind,
  failureOf,
  hostOf,
  isSuccess,
  isWorthRetrying,
  quoteReceiver,
  type SendResult,
  secretField,
  settingsSchema,
  urlField,
} from "./channel";
import type { FormPart, InputPart } from "./form";
import { slackContent } from "./slack-blocks";
import { slackManifest } from "./slack-manifest";

export interface SlackAppSettings {
  botToken: string;
  /** The Slack channel's id. */
  channel: string;
  signingSecret?: string;
  appToken?: string;
  apiUrl: string;
}

export interface SlackReply {
  ok?: boolean;
  error?: string;
  channel?: string;
  ts?: string;
  url?: string;
  user?: { id: string; team_id: string };
}

const PASSING =
  /^(ratelimited|rate_limited|service_unavailable|fatal_error|internal_error|request_timeout)$/;
const GONE =
  /^(channel_not_found|not_in_channel|is_archived|invalid_auth|token_revoked|account_inactive)$/;
// Slack would fetch every link in a message.
const NO_PREVIEWS = { unfurl_links: false, unfurl_media: false };
// One message a second is allowed for each channel, and 50 updates a minute.
const PACE = { audience: "people", atOnce: 1, pauseMs: 1200 } as const;

/** Sent as a form, which every method accepts. Most failures come as HTTP 200. */
export async function callSlack(
  apiUrl: string,
  token: string,
  method: string,
  fields: object = {},
): Promise<SendResult & { reply?: SlackReply }> {
  const form = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/x-www-form-urlencoded",
  };
  const answered = await postToReceiver(
    `${apiUrl.replace(/\/$/, "")}/${method}`,
    String(new URLSearchParams(form)),
    headers,
  );
  if (!isSuccess(answered)) return failureOf(answered, !isWorthRetrying(answered));
  const reply: SlackReply = JSON.parse(answered.text);
  if (reply.ok) return { outcome: "sent", reply };
  const error = quoteReceiver(String(reply.error));
  if (PASSING.test(error))
    return { outcome: "retry", error, afterSeconds: answered.retryAfterSeconds };
  return { outcome: "rejected", error, gone: GONE.test(error) };
}

function listSetupParts(
  organizationId: string,
  socketMode: boolean,
  credential: InputPart,
): FormPart[] {
  return [
    {
      kind: "copy",
      instruction:
        "In Slack, create an app from this manifest, install it, and invite it to the channel.",
      label: "Copy the manifest",
      value: slackManifest(organizationId, socketMode),
    },
    { kind: "secret", name: "botToken", label: "Bot token", placeholder: "xoxb-" },
    credential,
  ];
}

export const slackApp: ChannelKind<SlackAppSettings> = {
  label: "Slack app",
  schema: settingsSchema("slack_app", {
    botToken: secretField,
    channel: secretField.describe("The Slack channel's id."),
    signingSecret: secretField.optional().describe("For answers by signed requests."),
    appToken: secretField.optional().describe("For answers by Socket Mode."),
    apiUrl: urlField.default("https://slack.com/api"),
  }),
  form: (organizationId) => [
    {
      kind: "toggle",
      label: "Use Socket Mode",
      hint: "Choose this if Slack cannot reach this server.",
      on: listSetupParts(organizationId, true, {
        kind: "secret",
        name: "appToken",
        label: "App-level token",
        placeholder: "xapp-",
        hint: "The token needs the scope connections:write.",
      }),
      off: listSetupParts(organizationId, false, {
        kind: "secret",
        name: "signingSecret",
        label: "Signing secret",
      }),
    },
    { kind: "text", name: "channel", label: "Channel id", placeholder: "C0123456789" },
  ],
  secretDestinations: { botToken: ["apiUrl"], appToken: ["apiUrl"] },
  listReplaced: (isChanged) => [
    ...(isChanged("appToken") ? ["signingSecret"] : []),
    ...(isChanged("signingSecret") ? ["appToken"] : []),
  ],
  ...PACE,
  hearsOfClosing: "if posted",
  isAnswerable: true,
  describe: ({ apiUrl, channel, appToken }) => ({
    host: hostOf(apiUrl),
    target: `${channel}${appToken ? ", by Socket Mode" : ""}`,
  }),
  async send({ apiUrl, botToken, channel, signingSecret, appToken }, message) {
    const content = slackContent(message, Boolean(signingSecret ?? appToken));
    if (message.type === "notice" && isClosingEvent(message.event)) {
      for (const reference of message.references) {
        const [postedIn, ts] = reference.split(" ");
        const updated = await callSlack(apiUrl, botToken, "chat.update", {
          channel: postedIn,
          ts,
          ...content,
        });
        // Someone deleted it, which leaves nothing to update.
        if (updated.outcome !== "sent" && updated.error !== "message_not_found") return updated;
      }
      return { outcome: "sent" };
    }
    const posted = await callSlack(apiUrl, botToken, "chat.postMessage", {
      channel,
      ...content,
      ...NO_PREVIEWS,
    });
    if (posted.outcome !== "sent" || message.type !== "notice") return posted;
    return { outcome: "sent", reference: `${posted.reply?.channel} ${posted.reply?.ts}` };
  },
};

export const slackWebhook: ChannelKind<{ url: string }> = {
  label: "Slack incoming webhook",
  schema: settingsSchema("slack", { url: urlField.describe("An incoming webhook.") }),
  form: () => [
    {
      kind: "secret",
      name: "url",
      label: "Incoming webhook address",
      hint: "A webhook only posts notices. To answer from Slack, add a Slack app instead.",
    },
  ],
  secretDestinations: {},
  ...PACE,
  hearsOfClosing: "never",
  describe: ({ url }) => ({ host: hostOf(url), target: new URL(url).host }),
  async send({ url }, message) {
    const answered = await postToReceiver(
      url,
      JSON.stringify({ ...slackContent(message, false), ...NO_PREVIEWS }),
    );
    if (isSuccess(answered)) return { outcome: "sent" };
    const gone = [403, 404, 410].includes(answered.status);
    return { ...failureOf(answered, !isWorthRetrying(answered)), ...(gone && { gone }) };
  },
};
