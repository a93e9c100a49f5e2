import { canonicalJson } from "../../platform/json/stringify";
import { isJsonNumber, type Json, numberText } from "../../platform/json/value";
import { valueAt } from "../../standing-answers/call-paths";
import { type Condition, isUpperBound, listedValues } from "../../standing-answers/conditions";
import { type CallMatch, compileMatch } from "../../standing-answers/match";
import {
  isPaymentPath,
  isProsePath,
  isRunPath,
  listPaths,
  type PastCall,
  proposeBounds,
} from "../../standing-answers/propose-bounds";
import { type PastCase, splitBy } from "./past-cases";

/** A rule's match and daily limits, and the decisions that they were drawn from. */
export interface CallBounds {
  match: CallMatch;
  perDay?: number;
  repeatable?: boolean;
  evidence: PastCase[];
}

function toCall({ maskedAsk, createdAt }: PastCase): PastCall {
  return { arguments: {}, ...maskedAsk.action, at: createdAt };
}

function numberAt({ ask }: PastCase, path: string): number {
  const value = ask.action && valueAt(ask.action, path);
  return isJsonNumber(value) ? Number(numberText(value)) : Number.NaN;
}

export function testMatch(match: CallMatch, verdict = "approve"): (one: PastCase) => boolean {
  const findMismatches = compileMatch(match, verdict);
  return ({ ask }) => findMismatches(ask)?.length === 0;
}

function splitByValues(cases: PastCase[], paths: string[]): [string, PastCase[]][] {
  return splitBy(cases, (one) => {
    const values = paths.map((path) => [path, valueAt(toCall(one), path)] as const);
    const given = values.filter(([, value]) => value !== undefined);
    return canonicalJson([one.restrictedTo, Object.fromEntries(given)]);
  });
}

/**
 * Approved calls of one tool, split into kinds. Calls of one kind differ only in ids, prose and
 * quantities: approving `ls` says nothing of `rm`, nor euros of bitcoin. Each kind has a stable key.
 */
export function splitIntoKinds(approved: PastCase[]): [key: string, PastCase[]][] {
  const { where } = proposeBounds(approved.map(toCall));
  const pinned = where.filter((one) => listedValues(one) && !isProsePath(one.path));
  return splitByValues(
    approved,
    pinned.map(({ path }) => path),
  );
}

/** A smaller payment is no risk, but a lower price, or fewer replicas, may be. */
function withLeastValues(where: Condition[], approved: PastCase[]): Condition[] {
  return where.flatMap((condition): Condition[] => {
    const { path } = condition;
    if (!isUpperBound(condition) || isPaymentPath(path)) return [condition];
    const least = Math.min(...approved.map((one) => numberAt(one, path)).filter(Number.isFinite));
    return least > 0 ? [{ ...condition, op: "gte", value: least }, condition] : [condition];
  });
}

/**
 * The widest bounds that these approvals support and that admit none of the refused calls. Where a
 * refusal lies among them, a quantity's limit comes down to below it.
 */
export function boundApprovals(approved: PastCase[], refused: PastCase[]): CallBounds | undefined {
  const tool = approved[0]?.maskedAsk.action?.tool;
  if (tool === undefined) return undefined;
  const { where, free, hidden, perDay, repeatable } = proposeBounds(approved.map(toCall));
  if (hidden.length > 0) return undefined;
  const match = { tool, where: withLeastValues(where, approved), free };
  const admitted = refused.filter(testMatch(match));
  if (admitted.length === 0) return { match, perDay, repeatable, evidence: approved };

  const [kept = []] = where
    .filter(isUpperBound)
    .map(({ path }) => {
      const least = Math.min(...admitted.map((one) => numberAt(one, path)));
      return approved.filter((one) => numberAt(one, path) < least);
    })
    .sort((left, right) => right.length - left.length);
  return kept.length < approved.length ? boundApprovals(kept, refused) : undefined;
}

/** One call and no other. Nothing if it holds a value that a rule may not quote. */
export function boundOneCall(same: PastCase[]): CallBounds | undefined {
  const calls = same.map(toCall);
  const [call, tool] = [calls[0], same[0]?.maskedAsk.action?.tool];
  if (!call || tool === undefined) return undefined;
  const kept = listPaths([call]).map(
    (path): Condition => ({ path, op: "eq", value: valueAt(call, path) as Json }),
  );
  const { perDay, repeatable } = proposeBounds(calls, { kept });
  return { match: { tool, where: kept, free: [] }, perDay, repeatable, evidence: same };
}

/** Rejected calls, by what they have in common. Quantities start at the least that was rejected. */
export function boundRejections(rejected: PastCase[]): CallBounds[] {
  const tool = rejected[0]?.maskedAsk.action?.tool;
  if (tool === undefined) return [];
  const { where } = proposeBounds(rejected.map(toCall));
  const isTelling = (one: Condition): boolean =>
    isRunPath(one.path) || (listedValues(one)?.length ?? Infinity) <= rejected.length / 4;
  const paths = where
    .filter((one) => isTelling(one) && !isProsePath(one.path))
    .map(({ path }) => path);
  return splitByValues(rejected, paths).map(([, evidence]) => {
    const call = toCall(evidence[0] as PastCase);
    const pins = paths.flatMap((path): Condition[] => {
      const value = valueAt(call, path);
      return value === undefined ? [] : [{ path, op: "eq", value }];
    });
    const floors = where.filter(isUpperBound).flatMap(({ path }): Condition[] => {
      const value = Math.min(...evidence.map((one) => numberAt(one, path)));
      return Number.isFinite(value) ? [{ path, op: "gte", value }] : [];
    });
    return { match: { tool, where: [...pins, ...floors] }, evidence };
  });
}
