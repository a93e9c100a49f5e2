import { compareNumbers } from "../platform/json/decimal";
import { collapseWhitespace } from "../platform/text";
import { isAmountUnit, isCurrency, isCurrencySymbol, parseAmount } from "./money";

export const ANY_ID = "{id}";
export const ANY_AMOUNT = "{amount}";

// A word of Latin letters and digits, with its inner punctuation; else any one visible character.
const TOKEN = /\{id\}|\{amount\}|[a-z0-9]+(?:(?:[-_./:]|(?<=\d)[,'](?=\d))[a-z0-9]+)*|\S/giu;
const NUMBER_WITH_LETTERS = /^([a-z]*)(\d[\d.,']*)([a-z]*)$/i;

/** One word or sign of a wording. */
export interface Token {
  /** In lower case. */
  text: string;
  written: string;
  start: number;
  /** An id has a digit in it, so it is never "not" or "all". An amount is money or a percentage. */
  role: "word" | "id" | "amount";
}

function tidy(text: string): string {
  return collapseWhitespace(text).replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/** "50EUR" and "USD50" read as "50 EUR" and "USD 50" do. */
function splitOffCurrency(word: string): string[] {
  const [, before = "", number = "", after = ""] = NUMBER_WITH_LETTERS.exec(word) ?? [];
  if (before && !after && isCurrency(before)) return [before, number];
  return after && !before && isAmountUnit(after) ? [number, after] : [word];
}

function isNumeric(text: string): boolean {
  return text === ANY_ID || text === ANY_AMOUNT || /\d/.test(text);
}

function isAmountAt(tokens: Token[], place: number): boolean {
  const at = (offset: number): string => tokens[place + offset]?.written ?? "";
  if (/\d[,']\d/.test(at(0)) || at(0) === ANY_AMOUNT) return true;
  if (isCurrency(/^[-+−.]$/.test(at(-1)) ? at(-2) : at(-1))) return true;
  // In "order 812 $5", the sign belongs to the 5.
  const isNextPrefix =
    isCurrencySymbol(at(1)) &&
    isNumeric(at(2)) &&
    tokens[place + 2]?.start === (tokens[place + 1]?.start ?? 0) + 1;
  return (isAmountUnit(at(1)) && !isNextPrefix) || /^per cent$/i.test(`${at(1)} ${at(2)}`);
}

/** In "50 000 EUR", every group of digits is part of the amount. */
function joinThousands(tokens: Token[]): void {
  const pairs = tokens.flatMap((right, place) => {
    const left = tokens[place - 1];
    return left && left.role !== "word" && /^\d{3}(?:[.,]\d+)?$/.test(right.text)
      ? [[left, right]]
      : [];
  });
  for (const pair of [...pairs, ...pairs.toReversed()]) {
    if (pair.some(({ role }) => role === "amount")) for (const one of pair) one.role = "amount";
  }
}

/** A wording as it is compared: without letter case, spacing or the style of its quotes. */
export function tokenize(wording: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: word, index } of tidy(wording).matchAll(TOKEN)) {
    let start = index;
    for (const written of splitOffCurrency(word)) {
      const text = written.toLowerCase();
      tokens.push({ text, written, start, role: isNumeric(text) ? "id" : "word" });
      start += written.length;
    }
  }
  for (const [place, token] of tokens.entries()) {
    if (token.role === "id" && isAmountAt(tokens, place)) token.role = "amount";
  }
  joinThousands(tokens);
  return tokens;
}

/** The same for any two wordings of which one could match the other. */
export function outlineOf(tokens: Token[]): string {
  return tokens.map(({ role, text }) => (role === "word" ? text : "#")).join(" ");
}

/** Without `maxAmount`, `{amount}` stands for nothing. */
export function matchesToken(wanted: Token, asked: Token, maxAmount?: number): boolean {
  if (wanted.text === ANY_ID) return asked.role === "id" && /\d/.test(asked.text);
  if (wanted.text !== ANY_AMOUNT) return wanted.text === asked.text;
  const amount = parseAmount(asked.text);
  return !!amount && maxAmount !== undefined && compareNumbers(amount, String(maxAmount)) <= 0;
}

export function matchesWording(pattern: Token[], asked: Token[], maxAmount?: number): boolean {
  if (pattern.length !== asked.length) return false;
  return pattern.every((token, place) => matchesToken(token, asked[place] as Token, maxAmount));
}

/** The ids and amounts that a placeholder could stand for. */
export function findVariables(wording: string): Token[] {
  return tokenize(wording).filter(({ role, text }) =>
    role === "amount" ? parseAmount(text) : /\d/.test(text),
  );
}

export function findAmounts(wording: string): number[] {
  const amounts = findVariables(wording).filter(({ role }) => role === "amount");
  return amounts.map(({ text }) => Number(parseAmount(text)));
}

/** Each `{id}` that is written where money or a percentage goes. */
export function findIdsForAmounts(wording: string): Token[] {
  return tokenize(wording).filter(({ text, role }) => text === ANY_ID && role === "amount");
}

/** Puts the placeholder for its role in the place of each of these tokens of the wording. */
export function replaceWithPlaceholders(wording: string, tokens: Token[]): string {
  return tokens.reduceRight((text, { start, written, role }) => {
    const placeholder = role === "amount" ? ANY_AMOUNT : ANY_ID;
    return text.slice(0, start) + placeholder + text.slice(start + written.length);
  }, tidy(wording));
}

const ID_NOUN =
  /^(#|id|no|nr|number|ref|reference|ticket|order|invoice|case|issue|request|pr|project|customer|user|job|task|build|run|booking|reservation|shipment|parcel|claim|incident|record|lead|subscription|transaction|document|report)$/;
const CODE_OR_DATE = /^(?:[A-Z]{1,6}-\d[\d-]*|[\da-f]{8}(?:-[\da-f]+){4}|\d{4}-\d\d-\d\d)$/;

/** Those that are plainly ids. "3" may be a count of rows, and "db1" the server to wipe. */
export function findLikelyIds(wording: string): Token[] {
  const words = tokenize(wording).filter(({ text }) => !/^[.:]$/.test(text));
  return words.filter(({ role, text, written }, place) => {
    const isCued = ID_NOUN.test(words[place - 1]?.text ?? "") || CODE_OR_DATE.test(written);
    return role === "id" && /\d/.test(text) && isCued;
  });
}

/** Lets what is plainly an id vary, and keeps every other number. */
export function withAnyIds(wording: string): string {
  return replaceWithPlaceholders(wording, findLikelyIds(wording));
}
