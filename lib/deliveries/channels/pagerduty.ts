import { spellOutInProse } from "../../platform/invisibles";
import { shorten } from "../../platform/text";
import { isClosing, type Notice } from "../notice";
import { post } from "../outbound/post";
import {
  type ChannelKind,
  failureOf,
  hostOf,
  isSuccess,
  isWorthRetrying,
  type Result,
} from "./channel";

export interface PagerDutySettings {
  url: string;
  routingKey: string;
}

const LONGEST_SUMMARY = 1024;
const SEVERITIES = { high: "critical", normal: "error", low: "warning" };

function triggerFor({ agent, title, kind, urgency, createdAt, url, runbook }: Notice): object {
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
): Promise<Result> {
  const event = {
    routing_key: routingKey,
    dedup_key: `holdpoint-${id}`,
    event_action: trigger ? "trigger" : "resolve",
    ...trigger,
  };
  const answered = await post(url, JSON.stringify(event));
  return isSuccess(answered)
    ? { outcome: "sent" }
    : failureOf(answered, !isWorthRetrying(answered));
}

export const pagerDuty: ChannelKind<PagerDutySettings> = {
  label: "PagerDuty",
  audience: "on call",
  hearsOfClosing: true,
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
        isClosing(message.event) ? undefined : triggerFor(message.notice),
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
