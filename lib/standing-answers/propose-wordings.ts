import type { Ask, AskedOption } from "../escalations/ask";
import { ANY_MARKER } from "../evidence/markers";
import { canonicalJson, stringifyJson } from "../platform/json/stringify";
import { LONGEST_WORDING, ownTitle, type QuestionMatch } from "./match";
import { findLikelyIds, findVariables, replaceWithPlaceholders } from "./wording";

const MOST_VARIANTS = 50;

export type WordingContext = Pick<QuestionMatch, "title" | "header" | "options">;

/** A rule is read by members and agents, so it quotes nothing that was masked. */
export function isQuotable(text: string): boolean {
  return text.length <= LONGEST_WORDING && text.search(ANY_MARKER) === -1;
}

/** Lets ids and amounts of money vary, and keeps every other number. */
export function generalizeWording(wording: string): string {
  const ids = new Set(findLikelyIds(wording).map(({ start }) => start));
  const varying = findVariables(wording).filter(
    ({ role, start }) => role === "amount" || ids.has(start),
  );
  return replaceWithPlaceholders(wording, varying);
}

function isQuotableOption(option: AskedOption): boolean {
  return isQuotable(option.description ?? "") && stringifyJson(option).search(ANY_MARKER) === -1;
}

function distinct<Item>(items: Item[]): Item[] {
  const byText = new Map(items.map((item) => [canonicalJson(item), item]));
  return [...byText.values()].slice(0, MOST_VARIANTS);
}

/** The titles, headers and options that these masked asks came with, each passed through `reword`. */
export function listWordingContexts(asks: Ask[], reword = (text: string) => text): WordingContext {
  const questions = asks.flatMap((ask) => ask.questions ?? []);
  const wordingsOf = (texts: string[]): string[] | undefined => {
    const wordings = distinct(texts.filter(isQuotable).map(reword));
    return wordings.some(Boolean) ? wordings : undefined;
  };
  const options = questions
    .flatMap((question) => question.options ?? [])
    .filter(isQuotableOption)
    .map(({ label, description, ...rest }) => ({
      label: reword(label),
      description: description && reword(description),
      ...rest,
    }));
  return {
    title: wordingsOf(asks.map(ownTitle)),
    header: wordingsOf(questions.map(({ header = "" }) => header)),
    options: options.length > 0 ? distinct(options) : undefined,
  };
}
