import { squeeze } from "../text";

export const PLACEHOLDER = "{id}";

// A word of Latin letters and digits, with its inner punctuation; else any one visible character.
const TOKEN = /\{id\}|[a-z0-9]+(?:[-_./:][a-z0-9]+)*|\S/gi;

/** A wording as it is compared: without letter case, spacing or the style of its quotes. */
export function tokensOf(text: string): string[] {
  const plain = squeeze(text).toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return plain.match(TOKEN) ?? [];
}

/** A placeholder stands for one word with a digit in it, so never for "not" or "all". */
export function isId(token: string): boolean {
  return /\d/.test(token);
}

export function matchesWording(pattern: string[], asked: string[]): boolean {
  if (pattern.length !== asked.length) return false;
  return pattern.every((token, place) => {
    const other = asked[place] ?? "";
    return token === PLACEHOLDER ? isId(other) : token === other;
  });
}

export function idsIn(text: string): string[] {
  return (text.match(TOKEN) ?? []).filter(isId);
}

/** Each id that `chosen` accepts, by its place among the text's ids, becomes a placeholder. */
export function withPlaceholders(
  text: string,
  chosen: (place: number) => boolean = () => true,
): string {
  let place = 0;
  return text.replace(TOKEN, (token) => (isId(token) && chosen(place++) ? PLACEHOLDER : token));
}
