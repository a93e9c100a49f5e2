import { randomBytes } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { agentNameField } from "../../access/fields";
import { type ChannelMessage, isClosingEvent, type MachineMessage } from "../notice";
import { postToReceiver } from "../outbound/post";
import {
  type ChannelKind,
  failureOf,
  hostOf,
  isSuccess,
  settingsSchema,
  urlField,
} from "./channel";

export interface WebhookSettings {
  url: string;
  secret: string;
  /** Set where it pushes one agent's outcomes to that agent. */
  agent?: string;
}

function contentOf(
  message: ChannelMessage | MachineMessage,
  isForAgent: boolean,
): { type: string; data: object } {
  if (message.type === "payload") return { type: `agent.${message.event}`, data: message.data };
  if (message.type !== "notice") return { type: "channel.test", data: {} };
  const { event, notice } = message;
  const {
    id,
    url,
    agent,
    kind,
    urgency,
    title,
    key = null,
    ownKey = null,
    createdAt,
    assignee,
  } = notice;
  // As of the event, however late it is delivered.
  const status = isClosingEvent(event) ? notice.status : "pending";
  const decided = isClosingEvent(event) ? notice.decision : null;
  const decision = decided && { verdict: decided.verdict, by: decided.by, at: decided.at };
  const whole = {
    id,
    key,
    status,
    url,
    agent,
    kind,
    urgency,
    title,
    createdAt,
    assignee,
    decision,
  };
  return { type: `escalation.${event}`, data: isForAgent ? { id, key: ownKey, status } : whole };
}

export const webhook: ChannelKind<WebhookSettings, ChannelMessage | MachineMessage> = {
  label: "Webhook",
  schema: settingsSchema("webhook", {
    url: urlField,
    agent: agentNameField
      .optional()
      .describe("Pushes this agent's outcomes to it, and nothing else."),
  }),
  form: () => [
    { kind: "url", name: "url", label: "Address", placeholder: "https://" },
    { kind: "agent" },
  ],
  // Its secret signs each message, and is never sent.
  secretDestinations: {},
  createSecret: () => `whsec_${randomBytes(32).toString("base64")}`,
  audience: "machines",
  hearsOfClosing: "always",
  hearsOfAgents: true,
  canSendTwice: true,
  atOnce: 32,
  // A path often holds a token.
  describe: ({ url }) => ({ host: hostOf(url), target: new URL(url).host }),
  async send({ url, secret, agent }, message) {
    const { type, data } = contentOf(message, agent !== undefined);
    const body = JSON.stringify({ type, timestamp: message.at, data });
    // The receiver checks this against its own clock.
    const signedAt = new Date();
    const answered = await postToReceiver(url, body, {
      "webhook-id": message.id,
      "webhook-timestamp": String(Math.floor(signedAt.getTime() / 1000)),
      "webhook-signature": new Webhook(secret).sign(message.id, signedAt, body),
    });
    if (isSuccess(answered)) return { outcome: "sent" };
    const gone = answered.status === 410;
    return { ...failureOf(answered, gone), ...(gone && { gone }) };
  },
};
