import { canonicalJson } from "../../platform/json/stringify";
import { sameWords } from "../../platform/text";
import { decisionKey } from "../../standing-answers/judge";
import { ownTitle, type QuestionMatch, soleWording } from "../../standing-answers/match";
import { withoutOutliers } from "../../standing-answers/propose-bounds";
import {
  generalizeWording,
  isQuotable,
  listWordingContexts,
} from "../../standing-answers/propose-wordings";
import { findAmounts } from "../../standing-answers/wording";
import { type PastCase, splitBy } from "./past-cases";
import { isReliable } from "./reliability";

const MOST_WORDINGS = 50;

function listTexts({ maskedAsk: { title = "", questions = [] } }: PastCase): string[] {
  const texts = questions.flatMap(({ question, options = [] }) => [
    question,
    ...options.flatMap(({ label, description = "" }) => [label, description]),
  ]);
  return [title, ...texts].filter(isQuotable);
}

/** The largest amount of money that its wording names, or 0. */
export function amountOf(one: PastCase): number {
  return Math.max(0, ...listTexts(one).flatMap(findAmounts));
}

/** The same for askings that differ only in ids and amounts of money. */
export function generalizeAsk(one: PastCase): string {
  return listTexts(one).map(generalizeWording).sort().join("\n").toLowerCase();
}

export function findUsualMost(cases: PastCase[]): number {
  return withoutOutliers(cases.map(amountOf)).at(-1) ?? 0;
}

export function answerOf({ verdict, reply }: PastCase): string {
  return verdict && reply && !reply.assumptionWrong ? decisionKey({ verdict, reply }) : "";
}

/** Those that got the commonest answer, if people give it reliably or below some amount. */
function findConsistent(answered: PastCase[], threshold: number): PastCase[] {
  const [[answer, agreeing] = ["", []], ...others] = splitBy(answered, answerOf);
  if (!answer) return [];
  const least = Math.min(...others.flatMap(([, cases]) => cases.map(amountOf)));
  const below = agreeing.filter((one) => amountOf(one) < least);
  if (2 * below.length > agreeing.length) return below;
  return isReliable(agreeing.length, answered.length, threshold) ? agreeing : [];
}

/** A rule reads a blocker's title alone, so it cannot tell apart two that only their summaries explain. */
function isDraftable({ maskedAsk, request: { summary } }: PastCase): boolean {
  const wording = soleWording(maskedAsk);
  if (wording === undefined || !isQuotable(wording)) return false;
  const leansOnSummary = maskedAsk.kind === "blocker" && !!summary && !sameWords(summary, wording);
  return !leansOnSummary && isQuotable(ownTitle(maskedAsk));
}

/** A match for the wordings that people answered alike, with any id and up to the usual amount. */
export function boundQuestion(
  answered: PastCase[],
  threshold: number,
): { match: QuestionMatch; evidence: PastCase[] } | undefined {
  const usable = findConsistent(answered, threshold).filter(isDraftable);
  // One title and header, so that no wording is paired with a title that it never came under.
  const [[, evidence] = ["", []]] = splitBy(usable, ({ maskedAsk }) =>
    canonicalJson([generalizeWording(ownTitle(maskedAsk)), maskedAsk.questions?.[0]?.header]),
  );
  if (evidence.length === 0) return undefined;
  const asks = evidence.map(({ maskedAsk }) => maskedAsk);
  const wordings = splitBy(asks, (ask) => generalizeWording(soleWording(ask) ?? ""));
  // Where most wordings came only once, the next asking will most likely have a new one.
  const unrepeated = wordings.filter(([, same]) => same.length === 1).length;
  if (unrepeated > 1 && 2 * unrepeated > asks.length) return undefined;
  const match = {
    question: wordings.slice(0, MOST_WORDINGS).map(([wording]) => wording),
    ...listWordingContexts(asks, generalizeWording),
    maxAmount: evidence.some((one) => amountOf(one) > 0) ? findUsualMost(evidence) : undefined,
  };
  return { match, evidence };
}
