import type { MemberActor } from "../access/actor";
import { askOf } from "../escalations/ask";
import type { EscalationRow } from "../escalations/store/row";
import { db } from "../platform/db";
import { parseStored } from "../platform/json/parse";
import { isAdmitted } from "../settings/directory";
import { type ActiveRule, activeRules } from "./active";
import type { RuleDefinition } from "./definition";
import { describeRule } from "./describe";
import {
  findRestraint,
  fitAnswer,
  isUnanimous,
  type JudgedEscalation,
  listRuleDecisions,
  readForJudging,
} from "./judge";
import type { DailyLimitName, ReachedLimit } from "./limits";

const MOST_NOTES = 3;

/** Why one standing answer did not decide an escalation. */
export interface RuleNote {
  id: string;
  /** Null where the reader may not see the standing answer. */
  text: string | null;
  reasons: string[];
}

const LIMIT_REASONS: Record<DailyLimitName, string> = {
  repeatable: "The standing answer had already approved this same call that day.",
  perDay: "The standing answer had reached its limit for the day.",
  sumPerDay:
    "This call would exceed the standing answer's total for the day, or has no amount that can be counted.",
};

interface Explained {
  rule: RuleDefinition & { id: string };
  reasons: string[];
}

async function explainLimit({ ruleId: id, limit }: ReachedLimit): Promise<Explained[]> {
  const { definition } = await db().standingAnswer.findUniqueOrThrow({ where: { id } });
  return [
    { rule: { id, ...parseStored<RuleDefinition>(definition) }, reasons: [LIMIT_REASONS[limit]] },
  ];
}

function explainNearMisses(rules: ActiveRule[], asked: JudgedEscalation): Explained[] {
  const shown = askOf({ ...asked.request, kind: asked.ask.kind });
  const misses = rules.flatMap((rule) => {
    const { match, answer } = rule;
    // That a call escaped a refusal is no reason for a person to see it.
    if (!match || !answer || ("tool" in match && answer.verdict !== "approve")) return [];
    const mismatches = rule.findMismatches(asked.ask);
    if (!mismatches) return [];
    // A reason may name an argument, and a name may be hidden.
    const visible = new Set(rule.findMismatches(shown));
    const reasons = mismatches.map((reason) =>
      visible.has(reason)
        ? reason
        : "The standing answer does not cover a hidden part of this escalation.",
    );
    if (!fitAnswer(asked, answer))
      reasons.push("The agent did not offer the option that the standing answer chooses.");
    return reasons.length > 0 ? [{ rule, reasons: [...new Set(reasons)] }] : [];
  });
  return misses.sort((left, right) => left.reasons.length - right.reasons.length);
}

async function explain(reader: MemberActor, row: EscalationRow): Promise<Explained[]> {
  if (row.reachedLimit) return explainLimit(JSON.parse(row.reachedLimit));
  const inForce = await activeRules(row.organizationId, row.agentId);
  const rules = inForce.filter(({ createdAt }) => createdAt <= row.createdAt);
  if (rules.length === 0) return [];
  const asked = readForJudging(row);
  const ruleDecisions = listRuleDecisions(rules, asked);
  const [first] = ruleDecisions;
  if (!first) return explainNearMisses(rules, asked);
  const dissent = ruleDecisions.find((other) => !isUnanimous([first, other]));
  if (dissent) {
    const reasons = ["This standing answer matches, but another that matches disagrees with it."];
    return [first, dissent].map(({ rule }) => ({ rule, reasons }));
  }
  const agent = await db().agent.findUniqueOrThrow({ where: { id: row.agentId } });
  const restraint = findRestraint(reader.organization, agent, asked, first);
  return restraint ? [{ rule: first.rule, reasons: [restraint] }] : [];
}

/** The standing answers that nearly decided this escalation, the nearest first. */
export async function listRuleNotes(reader: MemberActor, row: EscalationRow): Promise<RuleNote[]> {
  if (row.decidedByType === "rule" || row.erased === "everything") return [];
  return (await explain(reader, row))
    .slice(0, MOST_NOTES)
    .map(({ rule, reasons }) =>
      isAdmitted(reader, rule.restrictedTo ?? null)
        ? { id: rule.id, text: describeRule(rule), reasons }
        : { id: rule.id, text: null, reasons: [] },
    );
}
