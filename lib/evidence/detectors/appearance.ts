// What a value looks like, whatever it is called.

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const LONG_HEX = /(?=\d{0,19}[a-f])[0-9a-f]{20}/i;
const UNBROKEN_RUN = /[A-Za-z0-9]{7,}/g;
const SYLLABLES = /[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])/g;
const UNPRONOUNCEABLE = /[^aeiouy]{4}|q[^u]|^[^aeiouy]+$/i;
const SHORTEST_RANDOM = 14;
const JUDGED_CHARACTERS = 256;
const MOSTLY_WORDS = 0.7;

function countLetters(text: string): number {
  return text.replace(/[^A-Za-z]/g, "").length;
}

/** Long, and not mostly made of words. Entropy cannot tell the two apart at a token's length. */
export function looksRandom(value: string): boolean {
  if (value.length < SHORTEST_RANDOM || /\s/.test(value)) return false;
  const start = value.slice(0, JUDGED_CHARACTERS);
  if (LONG_HEX.test(start) || isUuid(start)) return true;
  const runs = (start.match(UNBROKEN_RUN) ?? []).filter((run) => /\D/.test(run)).join("_");
  if (runs.length < SHORTEST_RANDOM || countLetters(runs) < runs.length / 3) return false;
  const words = (runs.match(SYLLABLES) ?? []).filter((word) => !UNPRONOUNCEABLE.test(word));
  return words.join("").length < countLetters(runs) * MOSTLY_WORDS;
}

export function isUuid(value: string): boolean {
  return UUID.test(value);
}

const WORD_OR_NUMBER = /^(\p{Lu}?\p{Ll}*|\p{Lu}+|v?\d+)$/u;

/** Words and numbers as people write them: `Annual`, `all users`, `prod-db-2`, `AUTH-558812`. */
export function looksPlain(value: string): boolean {
  return value.split(/[\s_./:,-]/).every((part) => WORD_OR_NUMBER.test(part));
}

/** Such as a person or a generator would choose for a password. */
export function looksLikePassword(value: string): boolean {
  return value.length >= 6 && !/\s/.test(value) && !looksPlain(value) && !isPath(value);
}

export function isAmount(value: string): boolean {
  return (
    /^[-+]?[$€£¥]?(\d{1,3}([,.' ]\d{3})+|\d+)([.,]\d{1,2})?( ?[A-Z]{3}|[%€])?\.?$/.test(value) &&
    !/^\d{4,}$/.test(value)
  );
}

/** Says where a secret is kept, or what a command acts on. */
export function isFilePath(value: string): boolean {
  return isPath(value) && /^[\w~./-]+$/.test(value) && !looksRandom(value);
}

/** Base64 can open with a slash too, but does not go on with a word. */
export function isPath(value: string): boolean {
  return /^(~|\.\.?)\/|^\/([a-z._-]+|[A-Z][a-z]+)(\/|$)|^[A-Za-z]:\\|^[a-z]+:\/\//.test(value);
}
