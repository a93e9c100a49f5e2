import type { Role } from "../generated/prisma/enums";
import { singleton } from "./singleton";

export interface SingleSignOn {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** Which addresses to believe: those marked as verified, those that Google manages, or all. */
  trust: "verified" | "google" | "all";
  /** Where a newcomer with an address at one of these domains becomes a member. */
  domains: { domain: string; org: string; role: Role }[];
}

export interface MailServer {
  url: string;
  from: string;
}

export interface Config {
  databaseUrl: string;
  /** Set when `databaseUrl` names a pooler. */
  directUrl?: string;
  secret: string;
  /** The secret that the keys may still be wrapped in. */
  oldSecret?: string;
  /** The public address, without a trailing slash. */
  url: string;
  /** Requests a minute for each agent or member. */
  rateLimit: number;
  /** Private addresses and ranges that outbound calls may reach. */
  allowHosts?: string[];
  /** The embedding and entailment models, each by name or absolute path. Without them, only signatures group. */
  model?: { name: string; entailment?: string; cacheFolder: string };
  singleSignOn?: SingleSignOn;
  passwordsOff?: boolean;
  /** The installation's own, for password resets. */
  mailServer?: MailServer;
  metricsToken?: string;
}

const holder = singleton<{ current?: Config }>("config", () => ({}));

export function configure(values: Config): void {
  holder().current = values;
}

export function config(): Config {
  const { current } = holder();
  if (!current) throw new Error("Holdpoint is not configured. Run it with `holdpoint start`.");
  return current;
}
