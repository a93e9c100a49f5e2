import type { Ask, AskedOption } from "../escalations/ask";
import type { Kind } from "../generated/prisma/enums";
import { canonicalJson } from "../platform/json/stringify";
import { sameWords, shorten } from "../platform/text";
import { describePath, findUnnamedPaths } from "./call-paths";
import { type Condition, describeCondition, meetsCondition, withLowerBounds } from "./conditions";
import { matchesWording, outlineOf, type Token, tokenize } from "./wording";

/** A longer text matches no wording, and is not read. */
export const LONGEST_WORDING = 2000;

interface Titled {
  /** An empty wording stands for having no title. */
  title?: string[];
  maxAmount?: number;
}

export interface QuestionMatch extends Titled {
  question: string[];
  header?: string[];
  options?: AskedOption[];
}

export interface CallMatch extends Titled {
  tool: string;
  where: Condition[];
  free?: string[];
}

export type Match = QuestionMatch | CallMatch;

/**
 * Undefined if the rule is about something else. Otherwise each way in which the ask goes beyond
 * the rule, as a sentence that quotes none of the ask's values. So an empty list is a match.
 */
export type Matcher = (ask: Ask) => string[] | undefined;

interface Asked {
  kind: Kind;
  title?: string;
  questions?: { question: string }[];
}

/** The wording that a rule would have to know. With several questions, a rule answers only part. */
export function soleWording({ kind, title, questions }: Asked): string | undefined {
  if (kind !== "question" && kind !== "blocker") return undefined;
  if (!questions) return title;
  return questions.length === 1 ? questions[0]?.question : undefined;
}

/** The title that gives a question or a call its meaning. A blocker's may be the question itself. */
export function ownTitle(asked: Asked): string {
  const { title = "" } = asked;
  return sameWords(title, soleWording(asked) ?? "") ? "" : title;
}

interface ReadText {
  tokens: Token[];
  outline: string;
}

// Every rule is tried on the same ask, whose texts are read once.
const readTexts = new WeakMap<Ask, Map<string, ReadText>>();

function readText(ask: Ask, text: string): ReadText {
  const known = readTexts.get(ask) ?? new Map<string, ReadText>();
  let read = known.get(text);
  if (!read) {
    const tokens = tokenize(text);
    read = { tokens, outline: outlineOf(tokens) };
    readTexts.set(ask, known.set(text, read));
  }
  return read;
}

/** Undefined where no wording has the text's words, and false where only ids or amounts differ. */
type WordingTest = (ask: Ask, text?: string) => boolean | undefined;

function compileWordings(wordings: string[], { maxAmount }: Titled): WordingTest {
  const patterns = new Map<string, Token[][]>();
  for (const tokens of wordings.map(tokenize)) {
    const outline = outlineOf(tokens);
    patterns.set(outline, [...(patterns.get(outline) ?? []), tokens]);
  }
  return (ask, text = "") => {
    if (text.length > LONGEST_WORDING) return undefined;
    const { tokens, outline } = readText(ask, text);
    return patterns.get(outline)?.some((pattern) => matchesWording(pattern, tokens, maxAmount));
  };
}

/** Whatever else an ask holds, now or in a later release, no rule's author has seen. */
function hasAnything(parts: object): boolean {
  return Object.values(parts).some((part) => part !== undefined);
}

function reasonsIf(checks: Record<string, boolean>): string[] {
  return Object.keys(checks).filter((reason) => checks[reason]);
}

const OTHER_TITLE = "The escalation's title is not one that the standing answer names.";
const MORE_ASKED = "The escalation contains more than the standing answer covers.";

function compileOptions(match: QuestionMatch): (ask: Ask, offered: AskedOption) => boolean {
  if (!match.options) {
    return (_ask, { label, description, preview, ...rest }) =>
      !description?.trim() && !preview?.trim() && !hasAnything(rest);
  }
  const known = match.options.map(({ label, description = "", preview = "", value }) => ({
    fitsLabel: compileWordings([label], match),
    fitsDescription: compileWordings([description], match),
    // Spacing and letter case matter in a preview, which is often code.
    exact: canonicalJson({ preview, value }),
  }));
  return (ask, { label, description, preview = "", ...rest }) => {
    const exact = canonicalJson({ preview, ...rest });
    return known.some(
      (one) =>
        one.exact === exact && one.fitsLabel(ask, label) && one.fitsDescription(ask, description),
    );
  };
}

function compileQuestion(match: QuestionMatch): Matcher {
  const fitsQuestion = compileWordings(match.question, match);
  const fitsTitle = compileWordings(match.title ?? [""], match);
  const fitsHeader = compileWordings(match.header ?? [""], match);
  const fitsOption = compileOptions(match);
  const otherNumber =
    match.maxAmount === undefined
      ? "The question has an id or an amount that the standing answer does not cover."
      : `The question has another id, or an amount that is not from 0 to ${match.maxAmount}.`;
  return (ask) => {
    const wording = soleWording(ask);
    const fits = wording === undefined ? undefined : fitsQuestion(ask, wording);
    if (fits === undefined) return undefined;
    const { kind, title, questions, ...restOfAsk } = ask;
    const { question, header, multiSelect, options = [], ...rest } = questions?.[0] ?? {};
    return reasonsIf({
      [otherNumber]: !fits,
      [OTHER_TITLE]: !fitsTitle(ask, ownTitle(ask)),
      "The question's header is not one that the standing answer names.": !fitsHeader(ask, header),
      "The question's options differ from those that the standing answer knows.": !options.every(
        (option) => fitsOption(ask, option),
      ),
      [MORE_ASKED]: hasAnything(restOfAsk) || hasAnything(rest),
    });
  };
}

function describeUnmet(condition: Condition): string {
  return `The call does not meet the condition “${shorten(describeCondition(condition), 200)}”.`;
}

function describeUnnamed(path: string): string {
  return `The call has “${shorten(describePath(path), 100)}”, which the standing answer does not cover.`;
}

function compileCall(match: CallMatch, approves: boolean): Matcher {
  const where = approves ? withLowerBounds(match.where) : match.where;
  const named = [...(match.free ?? []), ...where.map(({ path }) => path)];
  const fitsTitle = match.title && compileWordings(match.title, match);
  return (ask) => {
    const { kind, title, action, ...rest } = ask;
    if (kind !== "approval" || !action) return undefined;
    if (!(approves ? action.tool === match.tool : sameWords(action.tool, match.tool)))
      return undefined;
    return [
      ...where
        .filter((condition) => !meetsCondition(condition, action, !approves))
        .map(describeUnmet),
      ...(approves ? findUnnamedPaths(action, named).map(describeUnnamed) : []),
      ...reasonsIf({
        [OTHER_TITLE]: !!fitsTitle && !fitsTitle(ask, title),
        [MORE_ASKED]: approves && hasAnything(rest),
      }),
    ];
  };
}

/** A rule that says yes covers only what it names. One that refuses a call is not so easily missed. */
export function compileMatch(match: Match, verdict?: string): Matcher {
  return "tool" in match ? compileCall(match, verdict === "approve") : compileQuestion(match);
}
