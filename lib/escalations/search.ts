import { ANY_MARKER } from "../evidence/markers";
import type { Escalation } from "../generated/prisma/client";
import { parseStored } from "../platform/json/parse";
import { isJsonNumber, isJsonObject, type Json, numberText } from "../platform/json/value";
import { collapseWhitespace, toStorableText } from "../platform/text";
import type { StoredReply } from "./schema/escalation";
import type { StoredRequest } from "./schema/request";

const MOST_SEARCHED = 4000;
const MOST_OF_ARGUMENTS = 1000;
const MOST_VALUES = 200;
const NOT_ASCII = /[^ -~]/;
// Accents, and the vowel signs that Hebrew and Arabic are mostly written without.
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;
// Letters that Unicode does not split into a plain letter and a mark.
const PLAIN_SPELLINGS: Record<string, string> = {
  ς: "σ",
  ß: "ss",
  ł: "l",
  ø: "o",
  đ: "d",
  ð: "d",
  þ: "th",
  æ: "ae",
  œ: "oe",
  ı: "i",
  ħ: "h",
  ŧ: "t",
  ŋ: "n",
  ə: "e",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_SPELLINGS).join("")}]`, "g");
const IDEOGRAPHIC = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]/gu;

/**
 * How both sides of a search are written. Each ideograph becomes a word of its own, since an index
 * of trigrams could otherwise not find a word of two.
 */
export function normalizeForSearch(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return toStorableText(collapseWhitespace(text))
    .normalize("NFKD")
    .replace(OPTIONAL_MARKS, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(SPECIAL_LETTER, (letter) => PLAIN_SPELLINGS[letter] ?? letter)
    .replace(IDEOGRAPHIC, " $& ");
}

function searchable(parts: (string | null | undefined)[]): string {
  const text = [...new Set(parts)].filter(Boolean).join(" ").slice(0, MOST_SEARCHED);
  return normalizeForSearch(text.replace(ANY_MARKER, " "));
}

function collectValues(value: Json | undefined, values: string[]): void {
  if (typeof value === "string") values.push(value.slice(0, MOST_OF_ARGUMENTS));
  else if (isJsonNumber(value)) values.push(numberText(value));
  else if (Array.isArray(value) || isJsonObject(value)) {
    for (const item of Object.values(value)) {
      if (values.length === MOST_VALUES) return;
      collectValues(item, values);
    }
  }
}

/** Shortest first, so that a long body does not crowd out an order number. */
function wordsOfArguments(given: Json | undefined): string {
  const values: string[] = [];
  collectValues(given, values);
  const shortestFirst = [...new Set(values)].sort((left, right) => left.length - right.length);
  return shortestFirst.join(" ").slice(0, MOST_OF_ARGUMENTS);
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
    wordsOfArguments(action?.arguments),
  ]);
}

export function withWordsOfReply(wordsSoFar: string, reply: Partial<StoredReply>): string {
  const { answers, note, arguments: edited } = reply;
  const given = answers?.flatMap(({ selected, text }) => [...selected, text]) ?? [];
  return `${wordsSoFar} ${searchable([...given, note, wordsOfArguments(edited)])}`;
}

export function wordsOfStored({
  title,
  request,
  reply,
}: Pick<Escalation, "title" | "request" | "reply">): string {
  const asked = wordsOfAsk(title, parseStored<StoredRequest>(request));
  return reply ? withWordsOfReply(asked, parseStored<Partial<StoredReply>>(reply)) : asked;
}
