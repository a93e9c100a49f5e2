import { ANY_MARKER } from "../evidence/markers";
import { squeeze, storable } from "../text";
import type { Reply } from "./schema/escalation";
import type { StoredRequest } from "./schema/request";

const MOST_SEARCHED = 4000;
const NOT_ASCII = /[^ -~]/;
// Accents, and the vowel signs that Hebrew and Arabic are mostly written without.
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;
const IDEOGRAPHIC = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]/gu;

/**
 * How both sides of a search are written. Each ideograph becomes a word of its own, since an index
 * of trigrams could otherwise not find a word of two.
 */
export function folded(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return storable(squeeze(text))
    .normalize("NFKD")
    .replace(OPTIONAL_MARKS, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replaceAll("ß", "ss")
    .replace(IDEOGRAPHIC, " $& ");
}

function searchable(parts: (string | null | undefined)[]): string {
  const text = [...new Set(parts)].filter(Boolean).join(" ").slice(0, MOST_SEARCHED);
  return folded(text.replace(ANY_MARKER, " "));
}

// These take masked text, so that a search never confirms a guess at a hidden value.

export function wordsOfAsk(
  title: string,
  { action, key, run, questions = [] }: StoredRequest,
): string {
  return searchable([
    title,
    action?.tool,
    key,
    run?.id,
    ...questions.map(({ question }) => question),
  ]);
}

export function withWordsOfReply(wordsSoFar: string, { answers, note }: Partial<Reply>): string {
  const given = answers?.flatMap(({ selected, text }) => [...selected, text]) ?? [];
  return `${wordsSoFar} ${searchable([...given, note])}`;
}
