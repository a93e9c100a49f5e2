import { z } from "zod";
import { looseBoolean } from "../../platform/input/fields";
import { spellOutInProse } from "../../platform/invisibles";
import { shorten } from "../../platform/text";
import { type EscalationNotice, isClosingEvent } from "../notice";
import { postToReceiver } from "../outbound/post";
import {
  type ChannelKind,
  failureOf,
  hostOf,
  isSuccess,
  isWorthRetrying,
  type SendResult,
  settingsSchema,
  urlField,
} from "./channel";
import type { FormPart } from "./form";

export interface PagerDutySettings {
  url: string;
  routingKey: string;
  everything?: boolean;
}

const US_EVENTS_URL = "https://events.pagerduty.com/v2/enqueue";
const EU_EVENTS_URL = "https://events.eu.pagerduty.com/v2/enqueue";
const LONGEST_SUMMARY = 1024;
const SEVERITIES = { high: "critical", normal: "error", low: "warning" };

function triggerFor({
  agent,
  title,
  kind,
  urgency,
  createdAt,
  url,
  runbook,
}: EscalationNotice): object {
  const summary = shorten(spellOutInProse(`${agent}: ${title}`), LONGEST_SUMMARY);
  return {
    payload: {
      summary,
      source: agent,
      severity: SEVERITIES[urgency],
      timestamp: createdAt,
      class: kind,
    },
    links: [
      { href: url, text: "Answer in Holdpoint" },
      ...(runbook ? [{ href: runbook, text: "Runbook" }] : []),
    ],
  };
}

async function enqueue(
  { url, routingKey }: PagerDutySettings,
  id: string,
  trigger?: object,
): Promise<SendResult> {
  const event = {
    routing_key: routingKey,
    dedup_key: `holdpoint-${id}`,
    event_action: trigger ? "trigger" : "resolve",
    ...trigger,
  };
  const answered = await postToReceiver(url, JSON.stringify(event));
  return isSuccess(answered)
    ? { outcome: "sent" }
    : failureOf(answered, !isWorthRetrying(answered));
}

export const pagerDuty: ChannelKind<PagerDutySettings> = {
  label: "PagerDuty",
  schema: settingsSchema("pagerduty", {
    routingKey: z
      .string()
      .trim()
      .regex(/^\w{32}$/, "Expected the integration key of 32 characters."),
    url: urlField.default(US_EVENTS_URL),
    everything: looseBoolean.optional().describe("By default, only high urgency and alerts."),
  }),
  form: (): FormPart[] => [
    {
      kind: "secret",
      name: "routingKey",
      label: "Integration key",
      hint: "Use the key of an Events API v2 integration.",
    },
    {
      kind: "choice",
      name: "url",
      label: "Region",
      options: { [US_EVENTS_URL]: "United States", [EU_EVENTS_URL]: "Europe" },
    },
    {
      kind: "choice",
      name: "everything",
      label: "Pages for",
      options: { false: "High urgency and alerts", true: "Everything" },
    },
  ],
  secretDestinations: { routingKey: ["url"] },
  audience: "on call",
  hearsEverything: ({ everything }) => everything === true,
  hearsOfClosing: "if attempted",
  // About 120 events a minute are allowed.
  atOnce: 1,
  pauseMs: 500,
  leastRetrySeconds: 30,
  describe: ({ url, routingKey }) => ({
    host: hostOf(url),
    target: `key ending ${routingKey.slice(-4)}`,
  }),
  async send(settings, message) {
    if (message.type === "notice") {
      return enqueue(
        settings,
        message.notice.id,
        isClosingEvent(message.event) ? undefined : triggerFor(message.notice),
      );
    }
    const payload = {
      summary: "A test from Holdpoint. It resolves by itself.",
      source: "holdpoint",
      severity: "info",
    };
    const triggered = await enqueue(settings, message.id, { payload });
    return triggered.outcome === "sent" ? enqueue(settings, message.id) : triggered;
  },
};
