// In prose, joiners, direction marks and variation selectors are how Persian, Hebrew and emoji are
// written. In a call nothing may go unseen, not even an odd kind of space.
const IN_PROSE = /(?![\n\t\r\u200c-\u200f\u061c\u00ad])[\p{Cc}\p{Cf}\p{Cs}]/gu;
const IN_VALUES =
  /(?![ \n\t]|\r\n)[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

export const SPELLED_OUT = /⟨U\+[0-9A-F]{4,6}⟩/g;

function spell(character: string): string {
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return `⟨U+${code.padStart(4, "0")}⟩`;
}

export function spellOutInProse(text: string): string {
  return text.replace(IN_PROSE, spell);
}

export function spellOutInValue(text: string): string {
  return text.replace(IN_VALUES, spell);
}

/** Whether prose has a hidden character, be it still raw or already spelled out. */
export function hasInvisibles(text: string): boolean {
  return spellOutInProse(text).includes("⟨U+");
}
