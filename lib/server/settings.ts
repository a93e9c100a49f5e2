import { existsSync } from "node:fs";
import { isIP, isIPv6 } from "node:net";
import { resolve } from "node:path";
import envPaths from "env-paths";
import ipaddr from "ipaddr.js";
import { z } from "zod";
import type { Config } from "../platform/config";
import { CommandError } from "./command-error";
import { signOnSettings, signOnVariables } from "./sign-on-settings";

export interface ServerSettings extends Omit<Config, "databaseUrl" | "secret" | "model"> {
  host: string;
  port: number;
  dataFolder: string;
  databaseUrl?: string;
  secret?: string;
  model?: string;
  entailmentModel?: string;
  trustProxy: string[];
  logLevel: string;
}

const SHORTEST_SECRET = 16;
const NEVER_PRINTED = /^DATABASE_|SECRET|TOKEN|SMTP_URL/;
const LOG_LEVELS = ["debug", "info", "warn", "error"] as const;

function wholeNumber(most: number, rule: string) {
  const inRange = (text: string) => /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most;
  return z.string().refine(inRange, rule).transform(Number);
}

function isOrigin(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`;
}

function isDatabaseUrl(text: string): boolean {
  // For a Unix socket, PostgreSQL's URLs may name a user and no host.
  return /^postgres(ql)?:\/\//.test(text) && URL.canParse(text.replace("@/", "@localhost/"));
}

/** A folder's absolute path, a name to download, undefined for none, or null if it is none of these. */
function modelOf(given: string): string | undefined | null {
  if (given.toLowerCase() === "off") return undefined;
  if (existsSync(given)) return resolve(given);
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(given) ? given : null;
}

function modelVariable(usual: string) {
  const rule = `a name such as ${usual}, a folder that exists, or off`;
  return z
    .string()
    .trim()
    .refine((model) => modelOf(model) !== null, rule)
    .default(usual);
}

const databaseUrl = z
  .string()
  .refine(isDatabaseUrl, "a URL such as postgresql://user:password@host/database");
const secret = z.string().min(SHORTEST_SECRET, `at least ${SHORTEST_SECRET} characters long`);
const addresses = z
  .string()
  .transform((list) =>
    list
      .replace(/\blocalhost\b/gi, "127.0.0.1 ::1")
      .split(/[\s,]+/)
      .filter(Boolean),
  )
  .refine(
    (entries) => entries.every((entry) => isIP(entry) || ipaddr.isValidCIDR(entry)),
    "addresses or ranges, such as 10.0.0.5,192.168.0.0/16",
  )
  .default([]);

const variables = z.object({
  PORT: wholeNumber(65_535, "a number from 1 to 65535").default(3000),
  HOLDPOINT_HOST: z
    .string()
    .refine((host) => isIP(host) || /^[a-z][\w.-]*$/i.test(host), "an IP address or a host name")
    .default("127.0.0.1"),
  HOLDPOINT_URL: z
    .string()
    .refine(isOrigin, "an address with no path, such as https://holdpoint.example.com")
    .optional(),
  HOLDPOINT_DATA: z.string().default(() => envPaths("holdpoint", { suffix: "" }).data),
  DATABASE_URL: databaseUrl.optional(),
  DATABASE_DIRECT_URL: databaseUrl.optional(),
  HOLDPOINT_SECRET: secret.optional(),
  HOLDPOINT_OLD_SECRET: z.string().optional(),
  HOLDPOINT_RATE_LIMIT: wholeNumber(Number.MAX_SAFE_INTEGER, "a whole number above 0").default(
    12_000,
  ),
  HOLDPOINT_ALLOW_HOSTS: addresses,
  HOLDPOINT_TRUST_PROXY: addresses,
  HOLDPOINT_METRICS_TOKEN: secret.regex(/^[!-~]+$/, "ASCII, without spaces").optional(),
  HOLDPOINT_LOG: z.enum(LOG_LEVELS, `one of ${LOG_LEVELS.join(", ")}`).default("info"),
  HOLDPOINT_SMTP_URL: z
    .string()
    .refine(
      (url) => /^smtps?:\/\/[^/]/.test(url) && URL.canParse(url),
      "a URL such as smtp://user:password@mail.example.com:587",
    )
    .optional(),
  HOLDPOINT_SMTP_FROM: z.string().includes("@", "an email address").optional(),
  ...signOnVariables.shape,
  HOLDPOINT_MODEL: modelVariable("Xenova/all-MiniLM-L6-v2"),
  HOLDPOINT_ENTAILMENT_MODEL: modelVariable("cross-encoder/nli-MiniLM2-L6-H768"),
});

function parse(environment: Record<string, string | undefined>): z.output<typeof variables> {
  // Compose files and shells pass an unset variable on as an empty one.
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const { data, error } = variables.safeParse(given);
  if (data) return data;

  const [issue] = error.issues;
  const name = String(issue?.path[0]);
  const came = NEVER_PRINTED.test(name) ? "" : `, not ${JSON.stringify(given[name])}`;
  throw new CommandError(`${name} must be ${issue?.message}${came}.`);
}

function localAddress(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://localhost:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

export function readSettings(environment: Record<string, string | undefined>): ServerSettings {
  const values = parse(environment);
  if (values.DATABASE_URL && !values.HOLDPOINT_SECRET) {
    throw new CommandError(
      "HOLDPOINT_SECRET must be set along with DATABASE_URL. `openssl rand -hex 32` makes one.",
    );
  }
  if (values.DATABASE_DIRECT_URL && !values.DATABASE_URL) {
    throw new CommandError("DATABASE_DIRECT_URL goes with a pooler's address in DATABASE_URL.");
  }
  const { HOLDPOINT_SMTP_URL: smtpUrl, HOLDPOINT_SMTP_FROM: from } = values;
  if (!smtpUrl !== !from) {
    throw new CommandError("HOLDPOINT_SMTP_URL and HOLDPOINT_SMTP_FROM must be set together.");
  }
  return {
    host: values.HOLDPOINT_HOST,
    port: values.PORT,
    url: new URL(values.HOLDPOINT_URL ?? localAddress(values.HOLDPOINT_HOST, values.PORT)).origin,
    dataFolder: resolve(values.HOLDPOINT_DATA),
    databaseUrl: values.DATABASE_URL,
    directUrl: values.DATABASE_DIRECT_URL,
    secret: values.HOLDPOINT_SECRET,
    oldSecret: values.HOLDPOINT_OLD_SECRET,
    trustProxy: values.HOLDPOINT_TRUST_PROXY,
    metricsToken: values.HOLDPOINT_METRICS_TOKEN,
    logLevel: values.HOLDPOINT_LOG,
    ...signOnSettings(values),
    mailServer: smtpUrl && from ? { url: smtpUrl, from } : undefined,
    rateLimit: values.HOLDPOINT_RATE_LIMIT,
    allowHosts: values.HOLDPOINT_ALLOW_HOSTS,
    model: modelOf(values.HOLDPOINT_MODEL) ?? undefined,
    entailmentModel: modelOf(values.HOLDPOINT_ENTAILMENT_MODEL) ?? undefined,
  };
}
