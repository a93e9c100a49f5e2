import { createHmac } from "node:crypto";

export interface UpstreamTarget {
  /** A command with its parameters, or else a URL. */
  server: string[] | URL;
  headers: Record<string, string>;
  /** Stands for the environment, which may differ from one start to the next. */
  name?: string;
}

const sorted = (values: object) => Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));

/**
 * Covers all that decides where a call lands, so an approval for staging cannot run on production.
 * People see it in keys, so it is keyed: a plain hash would let them test guesses at a password.
 */
export function identityOf({ server, headers, name }: UpstreamTarget): string {
  const { HOLDPOINT_KEY = "", ...environment } = process.env;
  const parts =
    server instanceof URL
      ? [server, sorted(headers), name]
      : [server, process.cwd(), name ?? sorted(environment)];
  const hash = createHmac("sha256", HOLDPOINT_KEY).update(JSON.stringify(parts));
  return hash.digest("hex").slice(0, 16);
}
