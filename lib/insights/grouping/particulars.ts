import { ANY_MARKER } from "../../evidence/markers";
import { isJsonNumber, isJsonObject, type Json } from "../../platform/json/value";
import { collapseWhitespace } from "../../platform/text";

/** Anything longer counts as it is, since masking it would hold up agents. */
export const LONGEST_MASKED = 20_000;

const WORD = /[a-z0-9]+(?:[-_./:,@+][a-z0-9]+)*/g;
const WORD_IN_ID = /^(?:(?=.*[g-z])[a-z]{4,}|dev|prd|stg|uat|qa)$/;
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
// Only beside a number, since "may" and "march" are words too.
const DATE = new RegExp(
  `(?:\\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?(?:\\b${MONTH}\\.? #|# (?:of )?${MONTH}\\b(?! i\\b))`,
  "g",
);

/** An id keeps the words in it, so that "staging-2" and "production-2" differ. Hex digits are no word. */
function maskId(id: string): string {
  if (id.includes("@")) return "#";
  const words = id.split(/[^a-z0-9]/).filter((part) => WORD_IN_ID.test(part));
  return [...words, "#"].join(" ");
}

/** The wording without what changes from one time of asking to the next. */
export function maskParticulars(text: string): string {
  if (text.length > LONGEST_MASKED) return text;
  return collapseWhitespace(text)
    .replace(ANY_MARKER, "#")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(WORD, (word) => (/[\d@]/.test(word) ? maskId(word) : word))
    .replace(/\p{Nd}+/gu, "#")
    .replace(DATE, "#")
    .replace(/#(?: ?[ap]m\b)/g, "#")
    .replace(/#(?:,? ?#)+/g, "#");
}

/** Masks every text and number in a value, and keeps its shape. */
export function maskValue(value: Json): Json {
  if (typeof value === "string") return maskParticulars(value);
  if (isJsonNumber(value)) return "#";
  if (Array.isArray(value)) return value.map(maskValue);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, maskValue(inner)]));
}
