import { singleton } from "./singleton";

export interface Config {
  databaseUrl: string;
  secret: string;
  /** The public address, without a trailing slash. */
  url: string;
  /** Requests a minute for each agent or member. */
  rateLimit: number;
  /** Private addresses and ranges that outbound calls may reach. */
  allowHosts?: string[];
  /** The embedding model, by name or absolute path. Without one, only signatures group. */
  model?: { name: string; cacheFolder: string };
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
