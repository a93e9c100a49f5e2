import type { Detector } from "./detector";
import { AUTH_SCHEME, NAME_HINT, PASSWORD_NAME, SECRET_NAME, secretNamed } from "./named";

// Credentials in running text: commands, URLs, headers, configuration and embedded JSON.
// Each value stops at shell syntax, so that masking never hides what a command would do.

const TICK = "`";
const PLAIN_DOLLAR = String.raw`\$(?![({])`;
const WORD_PART = String.raw`[^\s"'${TICK}\\;&|<>()$,}\]]|${PLAIN_DOLLAR}|,(?![\s"'\\]|\w{1,32}[=:]|$)`;
const WORD = `(?![$[{=])(?:${WORD_PART}){1,4096}`;
const QUOTE = String.raw`\\{0,7}["']`;
const UNSPACED = String.raw`(?![$[])(?:[^\s"'${TICK}\\;|$]|${PLAIN_DOLLAR}){1,256}`;
const PHRASE = String.raw`[\w!.#@%*+]{1,64}(?: \w[\w!.#@%*+]{0,64}){1,8}`;
const QUOTED = `(?<=["'])(?:${UNSPACED}|${PHRASE})(?=${QUOTE})`;
const VALUE = `(?:${QUOTE})?(?:${AUTH_SCHEME})?(?<secret>${QUOTED}|${WORD})`;

const EXPRESSION =
  /^[A-Za-z_][\w.]*\[|^(self|this|os|process|env|config|settings|request|req|args|options|params|user)\.[\w.]+$/;

/** The whole name, of which the pattern matched only the end. */
function nameOf(match: RegExpExecArray): string {
  const before = match.input.slice(Math.max(0, match.index - 40), match.index);
  const start = /[\w-]*$/.exec(before.replace(/\\[nrt]/g, " "))?.[0] ?? "";
  return (start + match.groups?.name).replace(/^-+/, "");
}

function textAfter(match: RegExpExecArray): string {
  const end = match.index + match[0].length;
  return match.input.slice(end, end + 32);
}

/** "Forgot password: what should I tell them?" is a sentence, not an assignment. */
function isProse(found: string, match: RegExpExecArray): boolean {
  const runsOn = /^('[a-z]{1,2})? [A-Za-z]+\b(?![=:])/.test(textAfter(match));
  const isWord = /: +([A-Za-z][a-z]*|\d\d?),?$/.test(match[0]);
  return (isWord && (runsOn || found.endsWith(","))) || /password: +[a-z_]+=\w/i.test(match[0]);
}

/** `password = request.form["password"]` says where a secret comes from, and holds none. */
function isCode(found: string, match: RegExpExecArray, name: string): boolean {
  if (/["']/.test(match[0].at(-found.length - 1) ?? "")) return false;
  const isCall = /^[A-Za-z_][\w.]*$/.test(found) && textAfter(match).startsWith("(");
  return isCall || EXPRESSION.test(found) || found === name;
}

/** In `--no-password mydb` and `--secret=prod-db-key`, what follows is what the command acts on. */
function isTarget(found: string, match: RegExpExecArray, name: string): boolean {
  if (/^(no|ask|prompt)-/.test(name)) return true;
  const before = match.input.slice(Math.max(0, match.index - 2), match.index);
  return (
    name === "secret" &&
    (before.endsWith(":") || (before === "--" && /^[a-z]+([-/][a-z]+)+$/.test(found)))
  );
}

function isAssignedSecret(found: string, match: RegExpExecArray): boolean {
  const name = nameOf(match);
  if (/^(bearer|basic)$/i.test(found) || !secretNamed(name, found)) return false;
  return !isProse(found, match) && !isCode(found, match, name) && !isTarget(found, match, name);
}

function assignment(what: string, names: string): Detector {
  const name = `(?<name>${names})`;
  const sign = String.raw`(?:(?:${QUOTE})?[ \t]{0,8}(?:=>|:=|[=:])[ \t]{0,8}|(?<=--[\w-]{1,40}) (?!-))`;
  const pattern = new RegExp(name + sign + VALUE, "gi");
  return { what, hint: NAME_HINT, pattern, confirm: isAssignedSecret };
}

export const ASSIGNMENTS: Detector[] = [
  {
    what: "password",
    hint: "://",
    pattern: new RegExp(
      String.raw`://[^\s/:"']{0,128}:(?<secret>(?!\$)(?:[^\s/"'${TICK}\\;|<>$]|${PLAIN_DOLLAR}){1,256})(?=@[\w[])`,
      "g",
    ),
  },
  {
    what: "password",
    hint: "curl ",
    pattern: new RegExp(String.raw` (?:-u|--user)[ =]["']?[\w.@-]{1,64}:(?<secret>${WORD})`, "g"),
  },
  {
    what: "password",
    hint: "password is",
    pattern: new RegExp(`password is:? ${VALUE}`, "gi"),
    confirm: (found) => /\d|[^\w\s.,!?-]/.test(found),
  },
  {
    what: "token",
    hint: "bearer ",
    pattern: /bearer (?<secret>[\w.~+/-]{12,}={0,2})/gi,
    confirm: (found) => /\d|[a-z][A-Z]/.test(found),
  },
  {
    what: "credential",
    hint: "cookie: ",
    pattern:
      /cookie: (?<secret>[\w.-]{1,64}=[\w.%+/=:-]{1,4096}(?:; [\w.-]{1,64}=[\w.%+/=:-]{1,4096}){0,50})/gi,
  },
  {
    what: "credential",
    hint: "signature=|response=",
    pattern: /(?:signature|response)="?(?<secret>[0-9a-f]{32,})/gi,
  },
  {
    what: "password",
    hint: "password |identified by ",
    pattern: /(?:password|identified by) '(?<secret>[^'\s`]{1,256})(?=')/gi,
    confirm: (found) => !/^\$|\$[({]|^[;&|]/.test(found),
  },
  {
    what: "password",
    hint: "mysql|mariadb|sshpass",
    pattern: new RegExp(
      String.raw`(?:(?:mysql|mariadb)[^\n;&|]{0,120}? -p|sshpass -p ?)${VALUE}`,
      "g",
    ),
  },
  {
    what: "password",
    hint: "</(?:pass|secret|api)",
    pattern: /<(?:password|secret|api_?key)>(?<secret>(?!\$)[^\s<`]{1,256})(?=<\/)/gi,
  },
  assignment("password", PASSWORD_NAME),
  assignment("secret", SECRET_NAME),
];
