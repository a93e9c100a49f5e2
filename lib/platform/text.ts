// Normalising takes time quadratic in a run of combining marks. No language needs one this long.
const LONG_RUN_OF_MARKS = /(\p{M}{30})\p{M}+/gu;
const MORE_THAN_ASCII_WORDS = /[^ -~]| {2}/;

/** One line, single-spaced, in composed form: how two wordings are compared. */
export function collapseWhitespace(text: string): string {
  if (!MORE_THAN_ASCII_WORDS.test(text)) return text.trim();
  return text.replace(LONG_RUN_OF_MARKS, "$1").normalize("NFC").replace(/\s+/g, " ").trim();
}

export function sameWords(left: string, right: string): boolean {
  return collapseWhitespace(left).toLowerCase() === collapseWhitespace(right).toLowerCase();
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "");
  return `${kept.trimEnd()}…`;
}

/** PostgreSQL's text holds neither NUL nor a lone surrogate. */
export function toStorableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\ufffd");
}

/** `max_runsPerDay` as "Max runs per day". */
export function humanize(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]+/g, " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** With all its digits, where `toLocaleString` alone keeps three decimals. */
export function formatNumber(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 15 });
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "40 s", "3 min", "5 h", "2 d": rounded down, so that nothing looks older than it is. */
export function formatDuration(milliseconds: number): string {
  const minutes = milliseconds / 60_000;
  if (minutes < 1) return `${Math.max(0, Math.floor(milliseconds / 1000))} s`;
  if (minutes < 60) return `${Math.floor(minutes)} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} d`;
}
