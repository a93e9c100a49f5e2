import { compareNumbers } from "../platform/json/decimal";
import { isJsonNumber, numberText } from "../platform/json/value";
import { collapseWhitespace } from "../platform/text";
import { EVERY_PATH, isContextPath, isWithin } from "./call-paths";
import {
  allowsValue,
  type Condition,
  isUpperBound,
  listedValues,
  withLowerBounds,
} from "./conditions";
import type { CallMatch, Match } from "./match";
import { ANY_AMOUNT, ANY_ID, matchesToken, outlineOf, type Token, tokenize } from "./wording";

/** What a rule matches, in the form in which two rules are compared. */
export interface MatchScope {
  match: Match;
  approves: boolean;
  /** Its tool, or the outlines of its wordings. Rules that share none never meet. */
  subjects: Map<string, Token[][]>;
  titles?: Token[][];
}

export function scopeOfMatch(match: Match, verdict?: string): MatchScope {
  const subjects: MatchScope["subjects"] = new Map();
  const approves = verdict === "approve";
  if ("tool" in match) {
    subjects.set(`tool ${collapseWhitespace(match.tool).toLowerCase()}`, []);
    return { match, approves, subjects, titles: match.title?.map(tokenize) };
  }
  for (const tokens of match.question.map(tokenize)) {
    const subject = `question ${outlineOf(tokens)}`;
    subjects.set(subject, [...(subjects.get(subject) ?? []), tokens]);
  }
  return { match, approves, subjects, titles: (match.title ?? [""]).map(tokenize) };
}

function wordingsMeet(
  left: MatchScope,
  right: MatchScope,
  lefts?: Token[][],
  rights?: Token[][],
): boolean {
  if (!lefts || !rights) return true;
  const covers = ({ match: { maxAmount } }: MatchScope, wanted: Token, other: Token): boolean =>
    matchesToken(wanted, other, maxAmount);
  const isPlaceholder = ({ text }: Token): boolean => text === ANY_ID || text === ANY_AMOUNT;
  const meet = (one: Token, other: Token): boolean =>
    (isPlaceholder(one) && isPlaceholder(other)) ||
    covers(left, one, other) ||
    covers(right, other, one);
  return lefts.some((one) =>
    rights.some(
      (other) =>
        one.length === other.length &&
        one.every((token, place) => meet(token, other[place] as Token)),
    ),
  );
}

function leavesRoom(lower: Condition, upper: Condition): boolean {
  if (!isJsonNumber(lower.value) || !isJsonNumber(upper.value)) return false;
  const order = compareNumbers(numberText(lower.value), numberText(upper.value));
  return order < 0 || (order === 0 && lower.op === "gte" && upper.op === "lte");
}

/** Whether one value could meet all of these conditions, which are on one path. */
export function canAllHold(conditions: Condition[], loosely = false): boolean {
  if (conditions.every(({ optional }) => optional)) return true;
  const listed = conditions.map(listedValues).find((values) => values !== undefined);
  if (listed) {
    return listed.some((value) => conditions.every((one) => allowsValue(one, value, loosely)));
  }
  const uppers = conditions.filter(isUpperBound);
  const lowers = conditions.filter((condition) => !isUpperBound(condition));
  return lowers.every((lower) => uppers.every((upper) => leavesRoom(lower, upper)));
}

/** An approving rule matches no call with an argument that it does not name. */
function mayHavePath({ where, free = [] }: CallMatch, path: string): boolean {
  return [...free, ...where.map((condition) => condition.path)].some(
    (named) =>
      named === EVERY_PATH ||
      (isContextPath(named) === isContextPath(path) &&
        (isWithin(path, named) || isWithin(named, path))),
  );
}

function callsMeet(sides: { match: CallMatch; approves: boolean }[]): boolean {
  const conditions = sides.flatMap(({ match, approves }) =>
    approves ? withLowerBounds(match.where) : match.where,
  );
  const permissions = sides.filter(({ approves }) => approves);
  return [...new Set(conditions.map(({ path }) => path))].every((path) => {
    const onPath = conditions.filter((condition) => condition.path === path);
    if (permissions.every(({ match }) => mayHavePath(match, path))) {
      return canAllHold(onPath, permissions.length < sides.length);
    }
    return onPath.every(({ optional }) => optional);
  });
}

/** Whether one ask could match both. In doubt, it could. */
export function overlaps(left: MatchScope, right: MatchScope): boolean {
  const shared = [...left.subjects.keys()].filter((subject) => right.subjects.has(subject));
  if (shared.length === 0 || !wordingsMeet(left, right, left.titles, right.titles)) return false;
  if ("tool" in left.match && "tool" in right.match) {
    return callsMeet([
      { match: left.match, approves: left.approves },
      { match: right.match, approves: right.approves },
    ]);
  }
  return shared.some((subject) =>
    wordingsMeet(left, right, left.subjects.get(subject), right.subjects.get(subject)),
  );
}
