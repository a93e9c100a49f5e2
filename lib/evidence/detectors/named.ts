import type { Finding } from "./detector";

// Credentials that can be told only by the name they are stored under.

export const SECRET_NAME =
  "passw(?:or)?d|passphrase|pwd|secret(?:[_-]?key)?|(?:api|access|private|routing|signing|account)[_-]?key|token|authorization|cookie|cv[vc]";

const ENDS_IN_SECRET_NAME = new RegExp(`(?:${SECRET_NAME})s?$`, "i");
const PUBLIC_TOKEN = /(page|next|continuation|pagination|cursor|sync|idempotency)[_-]?token$/i;
const HEADER_NAME = /^(http[_-]|proxy[_-]?|set[_-]?|x[_-])?(authorization|cookie)$/i;
const STATUS_WORD =
  /^(true|false|null|none|nil|undefined|yes|no|required|missing|invalid|incorrect|wrong|expired|unknown|empty|string|redacted|[*x•.]+)[.,!?]?$/i;

export const AUTH_SCHEME = "(?:bearer|basic|token|bot|apikey) ";
const LEADING_SCHEME = new RegExp(`^\\s*${AUTH_SCHEME}`, "i");
const SHELL_SYNTAX = /\$[({]|^\$\w|`|\s[;&|<>]|[;&|]\s(?![\w.-]{1,64}=)|\n/;

/** What a value stored under this name is, or nothing if it is no secret. */
export function secretNamed(name: string, value: string): string | undefined {
  if (!ENDS_IN_SECRET_NAME.test(name) || STATUS_WORD.test(value)) return undefined;
  if (/^\[(hidden|masked): |^\{\{/.test(value)) return undefined;
  if (/tokens?$/i.test(name)) {
    // Also the word for a currency, its address, a page of results and a unit of text.
    const isCredential = value.length >= 8 && !/^0x|^\d+$|^[A-Za-z]{1,15}$|\s/.test(value);
    return isCredential && !PUBLIC_TOKEN.test(name) ? "token" : undefined;
  }
  if (/(authorization|cookie)s?$/i.test(name)) {
    return HEADER_NAME.test(name) ? "credential" : undefined;
  }
  if (/cv[vc]$/i.test(name)) return /^\d{3,4}$/.test(value) ? "card security code" : undefined;
  // PWD and OLDPWD are working folders.
  if (/pwd$/i.test(name) && value.startsWith("/")) return undefined;
  return /pass|pwd/i.test(name) ? "password" : "secret";
}

/** The value of a field such as `authorization`, up to any shell syntax in it. */
export function findNamedSecret(text: string, key: string): Finding[] {
  if (!ENDS_IN_SECRET_NAME.test(key)) return [];
  const start = LEADING_SCHEME.exec(text)?.[0].length ?? 0;
  const rest = text.slice(start);
  const stop = rest.search(SHELL_SYNTAX);
  const value = (stop === -1 ? rest : rest.slice(0, stop)).trimEnd();
  const what = value && secretNamed(key, value);
  return what ? [{ start, end: start + value.length, what }] : [];
}
