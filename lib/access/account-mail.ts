import { createTransport } from "nodemailer-11";
import type { MailServer } from "../platform/config";
import type { PlainEmail } from "../platform/outbox";

const TIMEOUT_MS = 30_000;

/** Sends through the installation's own mail server, which no organization's admin can read. */
export async function sendAccountMail(
  { url, from }: MailServer,
  to: string,
  { subject, text }: PlainEmail,
): Promise<void> {
  const { protocol, hostname, port, username, password } = new URL(url);
  const host = hostname.replace(/^\[|\]$/g, "");
  const isLocal = ["localhost", "127.0.0.1", "::1"].includes(host);
  const secure = protocol === "smtps:";
  await createTransport({
    host,
    port: Number(port) || (secure ? 465 : 587),
    secure,
    requireTLS: !isLocal,
    ignoreTLS: isLocal,
    auth: username
      ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) }
      : undefined,
    connectionTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  }).sendMail({ from, to, subject, text });
}
