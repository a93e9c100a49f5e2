import type { Finding } from "./detector";

// Credentials that can be told only by the name they are stored under.

const PASSWORD_STEM =
  "passw(?:or)?d|passphrase|pwd|(?:db|pg|sql|redis|smtp|mail|ftp|admin|root|user|auth)[_-]?pass";
const OTHER_STEM =
  "secret(?:[_-]?(?:key(?:_base)?|string|value))?|(?:api|access|private|routing|signing|account|encryption|master)[_-]?key|token|authorization|cookie|credential|cv[vc]";
const QUALIFIER = String.raw`s?(?:[_-]?(?:confirm(?:ation)?|prod(?:uction)?|staging|dev|test|\d))?`;

export const PASSWORD_NAME = `(?:${PASSWORD_STEM})${QUALIFIER}`;
export const SECRET_NAME = `(?:${PASSWORD_STEM}|${OTHER_STEM})${QUALIFIER}`;
/** Cheap to search for, and part of every such name. */
export const NAME_HINT = "pass|pwd|secret|key|token|authorization|cookie|credential|cv[vc]";

const ENDS_IN_SECRET_NAME = new RegExp(`(${PASSWORD_STEM}|${OTHER_STEM})${QUALIFIER}$`, "i");
const PUBLIC_TOKEN = /(page|next|continuation|pagination|cursor|sync|idempotency)[_-]?token$/i;
const HEADER_NAME = /^(http[_-]|proxy[_-]?|set[_-]?|x[_-])?(authorization|cookie)$/i;
const STATUS_WORD =
  /^(true|false|null|none|nil|undefined|yes|no|required|missing|invalid|incorrect|wrong|expired|unknown|empty|str|string|text|redacted|[*x•.]+)[.,!?]?$/i;
const SENTENCE = /^[^\s=]+( [^\s=]+){2}/;

export const AUTH_SCHEME =
  "(?:bearer|basic|token|bot|apikey|digest|negotiate|ntlm|oauth|aws4-hmac-sha256) ";
const LEADING_SCHEME = new RegExp(`^\\s*${AUTH_SCHEME}`, "i");
const SHELL_SYNTAX = /\$[({]|^\$[A-Z_][A-Z0-9_]*$|`|\s[;&|<>]|[;&|]\s(?![\w.-]{1,64}=)|\n/;

/** Also the word for a currency, its address, a page of results and a unit of text. */
function isCredentialLike(value: string): boolean {
  return value.length >= 8 && !/^0x|^\d+$|^[A-Za-z]{1,15}$|\s/.test(value);
}

/** What a value stored under this name is, or nothing if it is no secret. */
export function secretNamed(name: string, value: string): string | undefined {
  const stem = ENDS_IN_SECRET_NAME.exec(name)?.[1]?.toLowerCase();
  if (!stem || STATUS_WORD.test(value) || /^\[(hidden|masked): |^\{\{|^arn:/.test(value))
    return undefined;
  if (stem === "token")
    return isCredentialLike(value) && !PUBLIC_TOKEN.test(name) ? "token" : undefined;
  if (stem === "authorization" || stem === "cookie") {
    return HEADER_NAME.test(name) && !SENTENCE.test(value) ? "credential" : undefined;
  }
  // Often the file that holds them.
  if (stem === "credential")
    return isCredentialLike(value) && !/^[~./]|^same-origin$/.test(value) ? stem : undefined;
  // PagerDuty's is a secret, and a message broker's is an address.
  if (stem.startsWith("routing")) return /^\w{32}$/.test(value) ? "secret" : undefined;
  if (stem.startsWith("cv")) return /^\d{3,4}$/.test(value) ? "card security code" : undefined;
  // PWD and OLDPWD are working folders.
  if (stem === "pwd" && value.startsWith("/")) return undefined;
  return /pass|pwd/.test(stem) ? "password" : "secret";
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
