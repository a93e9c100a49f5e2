import { isIP } from "node:net";
import { createTransport } from "nodemailer-11";
import { config } from "../../platform/config";
import { spellOutInProse } from "../../platform/invisibles";
import type { Letter } from "../../platform/outbox";
import { shorten } from "../../platform/text";
import { digestHeadline, headlineOf, type Message } from "../notice";
import { reachableAddresses } from "../outbound/addresses";
import { TIMEOUT_MS } from "../outbound/post";
import { type ChannelKind, quote, type Result } from "./channel";
import { fetchAccessToken, type OAuthSettings } from "./mail-token";

export interface EmailSettings extends OAuthSettings {
  host: string;
  port: number;
  security: "tls" | "starttls" | "none";
  user?: string;
  password?: string;
  from: string;
}

// Servers delay their greeting on purpose, to turn away impatient senders of spam.
const PATIENCE_MS = 45_000;
const LONGEST_QUESTION = 1000;
const FOOTER =
  "The link opens the console, and decides nothing. Choose which emails you get under Settings, Your account.";

/** Plain text only, so nothing that an agent wrote can become markup. */
function letterFor(message: Message): Letter {
  if (message.type === "letter") return message;
  if (message.type === "digest") {
    const { count, notices, inboxUrl } = message;
    const listed = notices.map(({ agent, title, url }) => `${agent}: ${title}\n${url}`);
    const rest = count > notices.length ? [`And ${count - notices.length} more: ${inboxUrl}`] : [];
    return { subject: digestHeadline(count), text: [...listed, ...rest, FOOTER].join("\n\n") };
  }
  const { notice, event } = message;
  const { title, questions = [], url, runbook } = notice;
  const asked = questions
    .map(({ question }) => shorten(question, LONGEST_QUESTION))
    .filter((question) => question !== title);
  const parts = [
    `${headlineOf(notice, event)}.`,
    title,
    ...asked,
    `Answer it: ${url}`,
    runbook && `Runbook: ${runbook}`,
    FOOTER,
  ];
  return {
    subject: shorten(`${headlineOf(notice, event)}: ${title}`, 150),
    text: parts.filter(Boolean).join("\n\n"),
  };
}

function failureOf(error: unknown): Result {
  const code = error instanceof Error && "responseCode" in error ? Number(error.responseCode) : 0;
  if (!(error instanceof Error) || !code) throw error;
  return { outcome: code >= 500 ? "rejected" : "retry", error: quote(error.message) };
}

async function findLogin(settings: EmailSettings) {
  const { user, password, tokenUrl } = settings;
  if (!user) return undefined;
  if (!tokenUrl) return { user, pass: password };
  return { type: "OAuth2", user, accessToken: await fetchAccessToken(settings) } as const;
}

export const email: ChannelKind<EmailSettings> = {
  label: "Email",
  audience: "people",
  hearsOfClosing: false,
  atOnce: 4,
  longestSendMs: 2 * (TIMEOUT_MS + PATIENCE_MS),
  describe: ({ host, port, from }) => ({ host, target: `${from} through ${host}:${port}` }),
  async send(settings, message) {
    const { host, port, security, from } = settings;
    const [reachable] = await reachableAddresses(host);
    const transport = createTransport({
      host: reachable?.address,
      port,
      secure: security === "tls",
      requireTLS: security === "starttls",
      ignoreTLS: security === "none",
      tls: isIP(host) ? undefined : { servername: host },
      auth: await findLogin(settings),
      connectionTimeout: TIMEOUT_MS,
      greetingTimeout: PATIENCE_MS,
      socketTimeout: PATIENCE_MS,
      disableFileAccess: true,
      disableUrlAccess: true,
    });
    const { subject, text } = letterFor(message);
    return transport
      .sendMail({
        from: { name: "Holdpoint", address: from },
        // One recipient, so a refusal is never partial.
        to: { name: "", address: message.recipient ?? "" },
        subject: spellOutInProse(subject),
        text: spellOutInProse(text),
        messageId: `<${message.id}@${new URL(config().url).hostname}>`,
        headers: { "Auto-Submitted": "auto-generated" },
      })
      .then((): Result => ({ outcome: "sent" }), failureOf);
  },
};
