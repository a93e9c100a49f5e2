// Prose keeps the joiners and marks with which Persian, Hebrew and emoji are written. A call keeps nothing unseen.
const HIDDEN = {
  prose: /(?![\n\t\r\u200c-\u200f\u061c\u00ad])[\p{Cc}\p{Cf}\p{Cs}]/gu,
  call: /(?![ \n])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu,
};

/** Writes characters that hide or reorder text as the console does: ⟨U+202E⟩. */
export function spellOut(text: string, within: keyof typeof HIDDEN = "prose"): string {
  return text.replace(
    HIDDEN[within],
    (hidden) => `⟨U+${hidden.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`,
  );
}

export function hasInvisibles(text: string): boolean {
  return spellOut(text).includes("⟨U+");
}
