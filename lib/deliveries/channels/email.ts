import { isIP } from "node:net";
import { createTransport } from "nodemailer-11";
import { z } from "zod";
import { emailField } from "../../access/fields";
import { config } from "../../platform/config";
import { looseNumber, oneOf } from "../../platform/input/fields";
import { spellOutInProse } from "../../platform/invisibles";
import type { PlainEmail } from "../../platform/outbox";
import { shorten } from "../../platform/text";
import { type ChannelMessage, digestHeadline, headlineOf } from "../notice";
import { reachableAddresses } from "../outbound/addresses";
import { TIMEOUT_MS } from "../outbound/post";
import {
  type ChannelKind,
  quoteReceiver,
  type SendResult,
  secretField,
  settingsSchema,
  urlField,
} from "./channel";
import type { FormPart } from "./form";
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

const defaultSecurity = (port: number) => (port === 465 ? "tls" : "starttls");

const schema = settingsSchema("email", {
  host: z
    .string()
    .trim()
    .regex(/^[\w.:-]{1,253}$/, "Expected a host name, such as smtp.example.com."),
  port: looseNumber(z.int().min(1).max(65_535)).default(587),
  security: oneOf(["tls", "starttls", "none"])
    .optional()
    .describe("By default tls on port 465, and otherwise starttls."),
  user: z.string().max(500).optional(),
  password: z.string().max(500).optional(),
  tokenUrl: urlField.optional().describe("With it, the user signs in by OAuth 2."),
  clientId: secretField.optional(),
  clientSecret: secretField.optional(),
  refreshToken: z.string().trim().max(4000).optional().describe("Without it, client credentials."),
  scope: z.string().trim().max(500).optional(),
  from: emailField,
})
  .superRefine((settings, context) => {
    if (!settings.tokenUrl) return;
    for (const name of ["user", "clientId", "clientSecret"] as const) {
      if (!settings[name])
        context.addIssue({ code: "custom", path: [name], message: "OAuth 2 needs this." });
    }
  })
  .overwrite((settings) => ({
    ...settings,
    security: settings.security ?? defaultSecurity(settings.port),
  }));

const FORM: FormPart[] = [
  {
    kind: "pair",
    inputs: [
      { kind: "text", name: "host", label: "SMTP server", placeholder: "smtp.example.com" },
      { kind: "number", name: "port", label: "Port", defaultValue: "587" },
    ],
  },
  {
    kind: "choice",
    name: "security",
    label: "Encryption",
    options: {
      "": "TLS on port 465, and otherwise STARTTLS",
      starttls: "STARTTLS",
      tls: "TLS",
      none: "None",
    },
  },
  {
    kind: "toggle",
    label: "Sign in with OAuth 2",
    on: [
      { kind: "text", name: "user", label: "Mailbox" },
      {
        kind: "url",
        name: "tokenUrl",
        label: "Token address",
        placeholder: "https://login.microsoftonline.com/TENANT/oauth2/v2.0/token",
      },
      {
        kind: "pair",
        inputs: [
          { kind: "text", name: "clientId", label: "Client id" },
          { kind: "secret", name: "clientSecret", label: "Client secret" },
        ],
      },
      {
        kind: "secret",
        name: "refreshToken",
        label: "Refresh token",
        optional: true,
        hint: "Google needs a refresh token. Microsoft 365 does not.",
      },
    ],
    off: [
      {
        kind: "pair",
        inputs: [
          { kind: "text", name: "user", label: "User", optional: true },
          { kind: "secret", name: "password", label: "Password", optional: true },
        ],
      },
    ],
  },
  {
    kind: "email",
    name: "from",
    label: "From",
    hint: "Invitations and password resets are also sent from this address.",
  },
];

function listReplaced(isChanged: (name: string) => boolean, before: EmailSettings): string[] {
  return [
    ...(isChanged("tokenUrl") ? ["password", "refreshToken", "scope"] : []),
    ...(isChanged("password")
      ? ["tokenUrl", "clientId", "clientSecret", "refreshToken", "scope"]
      : []),
    // Encryption that was the old port's default becomes the new port's.
    ...(isChanged("port") && before.security === defaultSecurity(before.port) ? ["security"] : []),
  ];
}

/** Plain text only, so nothing that an agent wrote can become markup. */
function letterFor(message: ChannelMessage): PlainEmail {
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

function failureOf(error: unknown): SendResult {
  const code = error instanceof Error && "responseCode" in error ? Number(error.responseCode) : 0;
  if (!(error instanceof Error) || !code) throw error;
  return { outcome: code >= 500 ? "rejected" : "retry", error: quoteReceiver(error.message) };
}

async function findLogin(settings: EmailSettings) {
  const { user, password, tokenUrl } = settings;
  if (!user) return undefined;
  if (!tokenUrl) return { user, pass: password };
  return { type: "OAuth2", user, accessToken: await fetchAccessToken(settings) } as const;
}

export const email: ChannelKind<EmailSettings> = {
  label: "Email",
  schema,
  form: () => FORM,
  secretDestinations: {
    password: ["host", "port", "security"],
    clientSecret: ["host", "port", "security", "tokenUrl"],
    refreshToken: ["tokenUrl"],
  },
  listReplaced,
  onlyOne: "a mail server",
  audience: "people",
  hearsOfClosing: "never",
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
      .then((): SendResult => ({ outcome: "sent" }), failureOf);
  },
};
