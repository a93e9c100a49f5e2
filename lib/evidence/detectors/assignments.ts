import { looksLikePassword, looksPlain, looksRandom } from "./appearance";
import type { Detector } from "./detector";
import { isRandomUnderName, NAME_HINT, PASSWORD_NAME, SECRET_NAME, secretNamed } from "./named";
import { NEW_LINE, OPENING, QUOTE, TICK, TOKEN, VALUE } from "./syntax";

// Credentials that follow their name in running text: commands, URLs, headers, configuration and code.

const OPERATOR = String.raw`(?:${QUOTE}\]?)?[ \t]{0,8}(?:=>|:=|[=:])[ \t]{0,8}`;
const YAML_BLOCK = `: [|>]-?${NEW_LINE}`;
const AFTER_OPTION = String.raw` (?<=--[\w-]{1,40} )(?!-)`;
// As in {"name": "DB_PASSWORD", "value": "…"}, and the same in YAML.
const VALUE_FIELD = `(?! )(?:${QUOTE})?,?(?:${NEW_LINE}| )?(?:${QUOTE})?(?:parameter)?value${OPERATOR}`;
const SIGN = `(?:${YAML_BLOCK}|${OPERATOR}|${AFTER_OPTION}|${VALUE_FIELD})`;

const EXPRESSION =
  /^[A-Za-z_][\w.]*\[|^!*(self|this|os|process|env|config|settings|request|req|args|options|params|user)\??\.[\w.?!]+$/;
const KEYWORD = /^(await|async|new|function|lambda|typeof|yield|not)$/;
const IDENTIFIER = /^!*[A-Za-z_]+(\??\.[A-Za-z_]+)*$/;
const NAME_OF_ANOTHER = /^(?=[a-z]+[_A-Z])\w*([Kk]ey|[Tt]oken|[Ss]ecret|[Pp]assword)/;
const DECLARATION = /\b(const|let|var) \w*$/;

/** The whole name, of which the pattern matched only the end. */
function nameOf({ input, index, groups }: RegExpExecArray): string {
  let start = index;
  while (start > index - 40 && /[\w-]/.test(input[start - 1] ?? "")) start -= 1;
  if (start < index && /^\\[nrt]/.test(input.slice(start - 1, start + 1))) start += 1;
  return (input.slice(start, index) + groups?.name).replace(/^-+/, "");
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
  const before = match[0].at(-found.length - 1) ?? "";
  if (/["']/.test(before) || match.groups?.scheme) return false;
  const isCall = /^!*[A-Za-z_][\w.]*$/.test(found) && textAfter(match).startsWith("(");
  if (isCall || EXPRESSION.test(found) || KEYWORD.test(found) || found === name) return true;
  if (!IDENTIFIER.test(found) || looksRandom(found) || !/[a-z]/.test(name)) return false;
  if (DECLARATION.test(match.input.slice(Math.max(0, match.index - 40), match.index))) return true;
  // Settings are seldom written with both spaces and names in camel case.
  return (
    NAME_OF_ANOTHER.test(found) ||
    (before === " " && /[a-z][A-Z]|\w\.\w/.test(`${name} ${found}`) && !/pass/i.test(name))
  );
}

/** In `--no-password mydb` and `:secret:prod/db`, what follows is what the command acts on. */
function isTarget({ input, index }: RegExpExecArray, name: string): boolean {
  return /^(no|ask|prompt)-/.test(name) || (name === "secret" && input[index - 1] === ":");
}

function isAssignedSecret(found: string, match: RegExpExecArray): boolean {
  const name = nameOf(match);
  if (/^(bearer|basic)$/i.test(found) || !secretNamed(name, found, !!match.groups?.scheme))
    return false;
  return !isProse(found, match) && !isCode(found, match, name) && !isTarget(match, name);
}

function assignment(what: string, names: string): Detector {
  const pattern = new RegExp(`(?<name>${names})${SIGN}${VALUE}`, "gi");
  return { what, hint: NAME_HINT, pattern, confirm: isAssignedSecret };
}

function isRandomAssignment(found: string, match: RegExpExecArray): boolean {
  const name = nameOf(match);
  // `?key=` and `--key` carry a credential, where a field called "key" is judged as in a document.
  if (/^key["'\\]*:/i.test(match[0]) && /^key$/i.test(name)) return !!secretNamed(name, found);
  return isRandomUnderName(name, found) && !isCode(found, match, name) && !isTarget(match, name);
}

export const ASSIGNMENTS: Detector[] = [
  assignment("password", PASSWORD_NAME),
  assignment("secret", SECRET_NAME),
  {
    what: "secret",
    hint: NAME_HINT,
    pattern: new RegExp(
      String.raw`(?<name>(?:${NAME_HINT})[\w-]{0,24})(?![\w-])${SIGN}${OPENING}(?<secret>${TOKEN})`,
      "gi",
    ),
    confirm: isRandomAssignment,
  },
  {
    // In a sentence, a command's words or a call's arguments.
    what: "secret",
    hint: NAME_HINT,
    pattern: new RegExp(
      `(?<name>${SECRET_NAME}|(?:api|access|secret|license) key)(?:${QUOTE}, ?|(?: is| was| to)?:? )${TICK}?${OPENING}(?<secret>${TOKEN})`,
      "gi",
    ),
    confirm: (found, match) =>
      isRandomUnderName(nameOf(match), found) && !isTarget(match, nameOf(match)),
  },
  {
    what: "password",
    hint: "pass",
    pattern: new RegExp(
      `pass(?:word|phrase|code)(?: (?:for|of) [\\w@.-]{1,64})? (?:is|was):? ${VALUE}`,
      "gi",
    ),
    confirm: (found) => /\d|[^\w\s.,!?-]/.test(found),
  },
  {
    // With nothing but its look to say that the next word is the password.
    what: "password",
    hint: "password",
    pattern: new RegExp(`password(?: for [\\w@.-]{1,64}:| to|${QUOTE},)? ${VALUE}`, "gi"),
    confirm: (found) =>
      /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)\w[\w!#%*@^+?-]{7,}[.,]?$/.test(found) && !looksPlain(found),
  },
  {
    // Markdown's code, which is told from a shell's by being no command.
    what: "password",
    hint: "pass|pwd",
    pattern: new RegExp(
      String.raw`(?:${PASSWORD_NAME})(?: is|\*{0,2}:\*{0,2}) ${TICK}(?<secret>[\w!#%*@^+=?.,~-]{6,256})(?=${TICK})`,
      "gi",
    ),
    confirm: (found) => looksLikePassword(found) && /[A-Z!#%@^]|^[a-z]+\d+$/.test(found),
  },
];
