import { setImmediate } from "node:timers/promises";
import { canonicalJson } from "../platform/json/stringify";
import { collapseWhitespace, shorten } from "../platform/text";
import type { ActiveRule } from "./active";
import type { RuleDefinition } from "./definition";
import { describeRule } from "./describe";
import { type MatchScope, overlaps, scopeOfMatch } from "./overlap";

const MOST_WARNINGS = 5;
const COMPARISONS_BETWEEN_PAUSES = 500;

interface Position {
  reach: MatchScope;
  /** The same for two rules that give the same answer. */
  stance: string;
}

const positions = new WeakMap<RuleDefinition, Position>();

function positionOf(definition: RuleDefinition): Position | undefined {
  const { match, answer } = definition;
  if (!match || !answer) return undefined;
  if (!positions.has(definition)) {
    const { verdict = "answer", answers: [choice] = [], note } = answer;
    const said = choice?.selected?.length ? choice.selected : [choice?.text ?? note ?? ""];
    const words = said.map((text) => collapseWhitespace(text).toLowerCase()).sort();
    const stance = verdict === "answer" ? canonicalJson(words) : verdict;
    positions.set(definition, { reach: scopeOfMatch(match, verdict), stance });
  }
  return positions.get(definition);
}

/** What a manager should know of the rules in force before adding this one. Conflicts come first. */
export function warnOfOverlaps(definition: RuleDefinition, rules: ActiveRule[]): string[] {
  const own = positionOf(definition);
  const conflicts: string[] = [];
  const repeats: string[] = [];
  for (const rule of rules) {
    const other = positionOf(rule);
    if (!own || !other || !overlaps(own.reach, other.reach)) continue;
    const name = `${rule.ownerName}'s standing answer “${shorten(collapseWhitespace(describeRule(rule)), 300)}”`;
    if (own.stance !== other.stance) {
      conflicts.push(`This conflicts with ${name}. Where both match, a person decides.`);
    } else if (canonicalJson(rule.match) === canonicalJson(definition.match)) {
      repeats.push(`This is a duplicate of ${name}.`);
    } else {
      repeats.push(`This partly duplicates ${name}. Where both match, the limits of both apply.`);
    }
  }
  return [...conflicts, ...repeats].slice(0, MOST_WARNINGS);
}

/** The rules for which some ask could get another answer from another of them. */
export async function findDisputedRules(rules: ActiveRule[]): Promise<Set<ActiveRule>> {
  const disputed = new Set<ActiveRule>();
  const earlier = new Map<string, (Position & { rule: ActiveRule })[]>();
  let comparisons = 0;
  for (const rule of rules) {
    const position = positionOf(rule);
    if (!position) continue;
    const entry = { rule, ...position };
    const subjects = [...position.reach.subjects.keys()];
    for (const other of new Set(subjects.flatMap((subject) => earlier.get(subject) ?? []))) {
      if (other.stance === position.stance) continue;
      if (++comparisons % COMPARISONS_BETWEEN_PAUSES === 0) await setImmediate();
      if (overlaps(position.reach, other.reach)) disputed.add(rule).add(other.rule);
    }
    for (const subject of subjects) {
      if (!earlier.get(subject)?.push(entry)) earlier.set(subject, [entry]);
    }
  }
  return disputed;
}
