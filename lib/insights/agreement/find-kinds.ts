import { setImmediate } from "node:timers/promises";
import { canonicalJson } from "../../platform/json/stringify";
import { boundApprovals, splitIntoKinds, testMatch } from "./call-bounds";
import { isAdvisedAgainst, type PastCase, splitBy, wasApproved, wasRefused } from "./past-cases";
import { amountOf, findUsualMost, generalizeAsk } from "./question-bounds";
import { countNeeded, isReliable } from "./reliability";

/** A kind of call or question, from one agent, on which people reliably agree with the agent. */
export interface AgreedKind {
  /** Stays the same while its range moves. */
  key: string;
  /** The escalations that lie inside it, decided or not. */
  members: PastCase[];
  /** The decisions that count, and how many of them went the agent's way. */
  judged: PastCase[];
  accepted: number;
}

function judgeKind(
  key: string,
  inside: PastCase[],
  isAccepted: (one: PastCase) => boolean,
  isRefused: (one: PastCase) => boolean,
): AgreedKind {
  const judged = inside.filter((one) => !one.bulk && (isAccepted(one) || isRefused(one)));
  const members = inside.filter((one) => !isRefused(one) && !isAdvisedAgainst(one));
  return { key, members, judged, accepted: judged.filter(isAccepted).length };
}

/** `cases` are one agent's calls of one tool. */
export async function findKindsOfCall(cases: PastCase[], threshold: number): Promise<AgreedKind[]> {
  const approved = cases.filter((one) => wasApproved(one) && !one.bulk);
  const refused = cases.filter(wasRefused);
  const refusedCalls = new Set(refused.map(({ subjectHash }) => subjectHash));
  const kinds: AgreedKind[] = [];
  for (const [key, alike] of splitIntoKinds(approved)) {
    if (alike.length < countNeeded(threshold)) break;
    const peers = cases.filter(({ restrictedTo }) => restrictedTo === alike[0]?.restrictedTo);
    // The range below every refusal is the truer one, where it has decisions enough.
    for (const avoided of [refused, []]) {
      await setImmediate();
      const bounds = boundApprovals(alike, avoided);
      const inside = bounds ? peers.filter(testMatch(bounds.match)) : [];
      const kind = judgeKind(key, inside, wasApproved, wasRefused);
      if (!isReliable(kind.accepted, kind.judged.length, threshold)) continue;
      // The flag would nudge a reviewer to approve the very call that a colleague turned down.
      const members = kind.members.filter(
        (one) => one.verdict || !refusedCalls.has(one.subjectHash),
      );
      kinds.push({ ...kind, members });
      break;
    }
  }
  return kinds;
}

function guessOf({ request: { suggestion } }: PastCase): string {
  const guesses = suggestion?.answers?.map(({ selected, text }) => [selected?.toSorted(), text]);
  return guesses?.flat(2).some(Boolean) ? canonicalJson(guesses) : "";
}

/** `cases` are one agent's askings of one decision. Agreeing to its Yes says nothing of its No. */
export function findKindsOfQuestion(cases: PastCase[], threshold: number): AgreedKind[] {
  const isAccepted = ({ overridden }: PastCase): boolean => overridden === false;
  const isOverridden = ({ overridden }: PastCase): boolean => overridden === true;
  return splitBy(cases, guessOf).flatMap(([key, alike]) => {
    if (!key) return [];
    const accepted = alike.filter((one) => isAccepted(one) && !one.bulk);
    const [most, seen] = [findUsualMost(accepted), new Set(accepted.map(generalizeAsk))];
    // A yes to 3 rows says nothing of 3,000,000, but a no to any number counts against the agent.
    const inside = alike.filter(
      (one) => amountOf(one) <= most && (isOverridden(one) || seen.has(generalizeAsk(one))),
    );
    const kind = judgeKind(key, inside, isAccepted, isOverridden);
    return isReliable(kind.accepted, kind.judged.length, threshold) ? [kind] : [];
  });
}
