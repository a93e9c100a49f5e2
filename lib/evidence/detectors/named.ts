import {
  isAmount,
  isFilePath,
  isPath,
  isUuid,
  looksLikePassword,
  looksPlain,
  looksRandom,
} from "./appearance";
import type { DetectedSecret } from "./detector";
import { isIban } from "./ibans";

// Credentials that can be told only by their name. The less a name says, the more random its value must look.

const PASSWORD_STEM = "pass(?:w(?:or)?d|wort|phrase|code)?|pwd";
const OTHER_STEM =
  "secret(?:[_-]?(?:key(?:_base)?|string|value))?|(?:api|access|private|routing|signing|account|encryption|master)[_-]?key|token|authorization|cookie|credential|cv[vc]";
const QUALIFIER = String.raw`s?(?:[_-]?(?:confirm(?:ation)?|prod(?:uction)?|staging|live|dev|test|\d))?`;

export const PASSWORD_NAME = `(?:${PASSWORD_STEM})${QUALIFIER}`;
export const SECRET_NAME = `(?:${PASSWORD_STEM}|${OTHER_STEM})${QUALIFIER}`;
/** Cheap to search for, and part of every name that tells or suggests a secret. */
export const NAME_HINT =
  "pass|pwd|secret|key|token|auth|cookie|cred(?!it)|cv[vc]|(?<!as|de)sig|sess|hmac|bearer|jwt";

const HAS_HINT = new RegExp(NAME_HINT, "i");
const ENDS_IN_SECRET_NAME = new RegExp(`(${PASSWORD_STEM}|${OTHER_STEM})${QUALIFIER}$`, "i");
const SUGGESTIVE_WORD =
  /\b(\w*(password|secret|token|apikey|sessid|sessionid)|key|pass|pwd|auth|authorization|cookie|cred|credential|sig|signature|session|hmac|bearer|jwt)s?\b/;
const NAMES_SOMETHING_ELSE =
  /\b(page|next|continuation|pagination|cursor|sync|idempotency|dedupe?|public|pub|publishable|cache|partition|sort|primary|foreign|row|object|s3|storage|file|issue|project|host|kms) (key|token)s?$|\b(id|name|path|file|dir|url|uri|arn|ref|type|address|mint|hash|fingerprint|version|user|username)s?$/;
const HEADER_NAME = /^(http[_-]|proxy[_-]?|set[_-]?|x[_-])?(authorization|cookie)$/i;
const TECHNICAL_PASS = /(db|pg|sql|redis|smtp|mail|ftp|root|auth|ssh|store|key)[_-]?pass/i;
const NAMES_AN_OPERATION =
  /^(reset|require|change|rotate|revoke|delete|remove|forgot|expire|force|enforce|allow|show|send|has|use|needs?) /;
const STATUS_WORD =
  /^(true|false|null|none|nil|undefined|yes|no|on|off|required|missing|invalid|incorrect|wrong|expired|unknown|empty|str|string|text|redacted|[*x•.…]+)[.,!?]?$/i;
const STAND_IN = /^\[(hidden|masked): |^\{\{|^arn:/;
const SENTENCE = /^[^\s=]+( [^\s=]+){2}/;

export const AUTH_SCHEME =
  "(?:bearer|basic|token|bot|apikey|digest|negotiate|ntlm|oauth|aws4-hmac-sha256) ";
const LEADING_SCHEME = new RegExp(`^\\s*${AUTH_SCHEME}`, "i");
const SHELL_SYNTAX = /\$[({]|^\$[A-Z_][A-Z0-9_]*$|`|\s[;&|<>]|[;&|]\s(?![\w.-]{1,64}=)|\n/;

/** `X-Api-Key` and `xApiKey` as "x api key". */
function wordsIn(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[\W_]+/g, " ")
    .trim()
    .toLowerCase();
}

/** "Token" is also the word for a currency, its address, a page of results and a unit of text. */
function isCredentialLike(value: string): boolean {
  if (value.length < 8 || /^0x|\s/.test(value) || isPath(value)) return false;
  return !/^\d+$|^[A-Za-z]{1,15}$/.test(value);
}

/** A day pass and a boarding pass are no passwords. */
function isPassAPassword(name: string, value: string): boolean {
  if (TECHNICAL_PASS.test(name) || /^[A-Z_]+_PASS$/.test(name)) return true;
  if (/^(user|admin)[_-]?pass/i.test(name)) return !/^[A-Z][a-z]+$/.test(value);
  const isOwnWord = /\bpass\b/.test(wordsIn(name));
  return isOwnWord && looksLikePassword(value) && !/^[A-Z\d]+$/.test(value);
}

/** In `secrets: [prod-db]` and `reset_password: all users`, the value is what is acted on. */
function isTarget(name: string, value: string): boolean {
  if (!looksPlain(value)) return false;
  if (NAMES_AN_OPERATION.test(wordsIn(name)) || /(secret|key|token|credential)s$/i.test(name))
    return true;
  return /^[Ss]ecret$/.test(name) && !/^[a-z]+$/.test(value);
}

function describeByStem(stem: string, name: string, value: string): string | undefined {
  if (stem.startsWith("cv")) return /^\d{3,4}$/.test(value) ? "card security code" : undefined;
  if (isAmount(value) || isFilePath(value) || isTarget(name, value)) return undefined;
  if (stem === "pass") return isPassAPassword(name, value) ? "password" : undefined;
  // PWD and OLDPWD are working folders.
  if (stem === "pwd" && value.startsWith("/")) return undefined;
  if (/pass|pwd/.test(stem)) return "password";
  if (stem === "token" || stem === "credential") {
    const isPublic = value === "same-origin" || NAMES_SOMETHING_ELSE.test(wordsIn(name));
    return isCredentialLike(value) && !isPublic ? stem : undefined;
  }
  if (stem === "authorization" || stem === "cookie") {
    const isHeader = HEADER_NAME.test(name) && !SENTENCE.test(value);
    return isHeader && !looksPlain(value) ? "credential" : undefined;
  }
  // PagerDuty's is a secret, and a message broker's is an address.
  if (stem.startsWith("routing")) return /^\w{32}$/.test(value) ? "secret" : undefined;
  return "secret";
}

/** For a name that only suggests a secret, such as `AZURE_OPENAI_KEY` or `sig`. */
export function isRandomUnderName(name: string, value: string): boolean {
  if (!looksRandom(value) || isPath(value) || /^0x[0-9a-f]{40}$|\.[a-z]{2,5}$/i.test(value))
    return false;
  const words = wordsIn(name);
  if (!SUGGESTIVE_WORD.test(words) || NAMES_SOMETHING_ELSE.test(words) || isIban(value))
    return false;
  // A record's key and a session's are often UUIDs. A setting's is a secret all the same.
  return !isUuid(value) || /^[A-Z\d_]+$/.test(name);
}

/** What a value stored under this name is, or nothing if it is no secret. */
export function secretNamed(name: string, value: string, hasScheme = false): string | undefined {
  if (!HAS_HINT.test(name) || STATUS_WORD.test(value) || STAND_IN.test(value)) return undefined;
  if (hasScheme && HEADER_NAME.test(name) && !SENTENCE.test(value)) return "credential";
  const stem = ENDS_IN_SECRET_NAME.exec(name)?.[1]?.toLowerCase();
  if (stem) return isIban(value) ? undefined : describeByStem(stem, name, value);
  // A field called only "key" mostly says which object or record is meant.
  if (/^keys?$/i.test(name) && !/^(?=.*[a-z])(?=.*[A-Z])[^/:]+$/.test(value)) return undefined;
  return isRandomUnderName(name, value) ? "secret" : undefined;
}

/** The value of a field such as `authorization`, up to any shell syntax in it. */
export function findNamedSecret(text: string, key: string): DetectedSecret[] {
  if (!HAS_HINT.test(key)) return [];
  // Under a name that only suggests a secret, the value is one token, and so holds no command.
  if (!ENDS_IN_SECRET_NAME.test(key) && !/^(bearer )?[\w+/=.~%-]+$/i.test(text)) return [];
  const start = LEADING_SCHEME.exec(text)?.[0].length ?? 0;
  const rest = text.slice(start);
  const stop = rest.search(SHELL_SYNTAX);
  const value = (stop === -1 ? rest : rest.slice(0, stop)).trimEnd();
  const what = value && secretNamed(key, value, start > 0);
  return what ? [{ start, end: start + value.length, what }] : [];
}
