import { AUTH_SCHEME } from "./named";

// How a value is written in running text. Each stops at shell syntax, so that masking never hides
// what a command would do.

export const TICK = "`";
export const PLAIN_DOLLAR = String.raw`\$(?![({])`;
// No command's name, parameter or path follows it.
const PLAIN_AMPERSAND = String.raw`&(?=(?:\d|[\w-]{0,64}[!#%@^])[\w!#%*@^+-]{2,64}(?![^\s"']))`;
const WORD_PART = String.raw`[^\s"'${TICK}\\;&|<>()$,}\]]|${PLAIN_DOLLAR}|${PLAIN_AMPERSAND}|,(?![\s"'\\]|\w{1,32}[=:]|$)`;
export const WORD = `(?![$[{=])(?:${WORD_PART}){1,4096}`;
export const QUOTE = String.raw`\\{0,7}["']`;
const UNSPACED = String.raw`(?![$[])(?:[^\s"'${TICK}\\;|$]|${PLAIN_DOLLAR}){1,256}`;
const PHRASE = String.raw`[\w!.#@%*+]{1,64}(?: \w[\w!.#@%*+]{0,64}){1,8}`;
const QUOTED = `(?<=["'])(?:${UNSPACED}|${PHRASE})(?=${QUOTE})`;
/** With the letter of Python's `b'…'` and its like. */
export const OPENING = `(?:[bru]?${QUOTE})?(?<scheme>${AUTH_SCHEME})?`;
export const VALUE = `${OPENING}(?<secret>${QUOTED}|${WORD})`;
/** What a generated key is made of. */
export const TOKEN = String.raw`[\w+/.~%-]{14,4096}={0,2}(?<!\.)(?![\w+/~%=(-]|\.\w)`;
export const NEW_LINE = String.raw`(?:\r?\n|\\n)[ \t]{1,40}`;
