import { substanceOf } from "../../escalations/standing-answers/judge";
import { canonicalJson } from "../../json/stringify";
import { ownTitle, type QuestionMatch, soleWording } from "../../policy/match";
import { withoutOutliers } from "../../policy/propose-bounds";
import { generalizeWording, isQuotable, listSurroundings } from "../../policy/propose-wordings";
import { findAmounts } from "../../policy/wording";
import { type PastCase, splitBy } from "./past-cases";
import { isReliable } from "./reliability";

const MOST_WORDINGS = 50;

/** The largest amount of money that its wording names, or 0. */
export function amountOf({ maskedAsk: { title = "", questions = [] } }: PastCase): number {
  const texts = questions.flatMap(({ question, options = [] }) => [
    question,
    ...options.flatMap(({ label, description = "" }) => [label, description]),
  ]);
  return Math.max(0, ...[title, ...texts].filter(isQuotable).flatMap(findAmounts));
}

export function findUsualMost(cases: PastCase[]): number {
  return withoutOutliers(cases.map(amountOf)).at(-1) ?? 0;
}

function answerOf({ verdict, reply }: PastCase): string {
  return verdict && reply && !reply.assumptionWrong ? substanceOf({ verdict, reply }) : "";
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

/** A match for the wordings that people answered alike, with any id and up to the usual amount. */
export function boundQuestion(
  answered: PastCase[],
  threshold: number,
): { match: QuestionMatch; evidence: PastCase[] } | undefined {
  const usable = findConsistent(answered, threshold).filter(({ maskedAsk }) => {
    const wording = soleWording(maskedAsk);
    return wording !== undefined && isQuotable(wording) && isQuotable(ownTitle(maskedAsk));
  });
  // One title and header, so that no wording is paired with a title that it never came under.
  const [[, evidence] = ["", []]] = splitBy(usable, ({ maskedAsk }) =>
    canonicalJson([generalizeWording(ownTitle(maskedAsk)), maskedAsk.questions?.[0]?.header]),
  );
  if (evidence.length === 0) return undefined;
  const asks = evidence.map(({ maskedAsk }) => maskedAsk);
  const wordings = new Set(asks.map((ask) => generalizeWording(soleWording(ask) ?? "")));
  const match = {
    question: [...wordings].slice(0, MOST_WORDINGS),
    ...listSurroundings(asks, generalizeWording),
    maxAmount: evidence.some((one) => amountOf(one) > 0) ? findUsualMost(evidence) : undefined,
  };
  return { match, evidence };
}
