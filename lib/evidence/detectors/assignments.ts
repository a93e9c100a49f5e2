import type { Detector } from "./detector";
import { AUTH_SCHEME, SECRET_NAME, secretNamed } from "./named";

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

/** The whole name, of which the pattern matched only the end. */
function nameOf(match: RegExpExecArray): string {
  const before = match.input.slice(Math.max(0, match.index - 40), match.index);
  const start = /[\w-]*$/.exec(before.replace(/\\[nrt]/g, " "))?.[0] ?? "";
  return (start + match.groups?.name).replace(/^-+/, "");
}

/** "Forgot password: what should I tell them?" is a sentence, not an assignment. */
function isProse(found: string, match: RegExpExecArray): boolean {
  const end = match.index + match[0].length;
  const runsOn = /^ [A-Za-z]+\b(?![=:])/.test(match.input.slice(end, end + 32));
  return /: +[A-Za-z][a-z]*,?$/.test(match[0]) && (runsOn || found.endsWith(","));
}

function isAssignedSecret(found: string, match: RegExpExecArray): boolean {
  if (/^(bearer|basic)$/i.test(found)) return false;
  return secretNamed(nameOf(match), found) !== undefined && !isProse(found, match);
}

function assignment(what: string, names: string): Detector {
  const name = `(?<name>${names})`;
  const sign = String.raw`(?:(?:${QUOTE})?[ \t]{0,8}(?:=>|:=|[=:])[ \t]{0,8}|(?<=--[\w-]{1,40}) (?!-))`;
  const pattern = new RegExp(name + sign + VALUE, "gi");
  return { what, hint: names, pattern, confirm: isAssignedSecret };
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
  assignment("password", "passw(?:or)?d|passphrase|pwd"),
  assignment("secret", SECRET_NAME),
];
