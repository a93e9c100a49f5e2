import { type Ask, askOf } from "../escalations/ask";
import { readAnswer } from "../escalations/read-answer";
import type { AnswerInput } from "../escalations/schema/answer";
import type { StoredReply } from "../escalations/schema/escalation";
import type { StoredRequest } from "../escalations/schema/request";
import type { EscalationRow } from "../escalations/store/row";
import { Vault } from "../evidence/vault";
import type { Agent, Organization, Verdict } from "../generated/prisma/client";
import { isProblem } from "../platform/errors";
import { parseStored } from "../platform/json/parse";
import { canonicalJson } from "../platform/json/stringify";
import { sameWords } from "../platform/text";
import { isAlwaysReviewed, isDenied } from "../settings/capabilities";
import type { ActiveRule } from "./active";

export interface RuleDecision {
  verdict: Verdict;
  reply: StoredReply;
}

/** One escalation, as standing answers see it. */
export interface JudgedEscalation {
  /** Unmasked, since rules are about the real values. */
  ask: Ask;
  /** What an answer is read against. A stored answer must be masked, so this must be too. */
  request: StoredRequest;
}

type Matching = Pick<ActiveRule, "answer" | "findMismatches">;

export function readForJudging(
  row: Pick<EscalationRow, "kind" | "request" | "sealed">,
): JudgedEscalation {
  const request = parseStored<StoredRequest>(row.request);
  return { ask: askOf({ ...new Vault(row.sealed).unseal(request), kind: row.kind }), request };
}

/** Nothing if the answer does not fit, as when its option is not on offer. */
export function fitAnswer(
  { ask, request }: JudgedEscalation,
  answer: AnswerInput,
): RuleDecision | undefined {
  try {
    return readAnswer(ask.kind, request, answer);
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}

export function matchesRule(rule: Matching, ask: Ask): boolean {
  return rule.findMismatches(ask)?.length === 0;
}

/** What each rule that matches would decide. */
export function listRuleDecisions<One extends Matching>(
  rules: One[],
  asked: JudgedEscalation,
): (RuleDecision & { rule: One })[] {
  return rules.flatMap((rule) => {
    const ruleDecision =
      rule.answer && matchesRule(rule, asked.ask) && fitAnswer(asked, rule.answer);
    return ruleDecision ? [{ rule, ...ruleDecision }] : [];
  });
}

/** The same for two rulings that agree. A note counts only where it is the whole reply. */
export function decisionKey({ verdict, reply: { answers, note } }: RuleDecision): string {
  const choices = answers?.map(({ selected, text }) =>
    selected.length > 0 ? selected.toSorted() : text,
  );
  return canonicalJson([verdict, verdict === "answer" ? (choices ?? note) : null]);
}

export function isUnanimous(ruleDecisions: RuleDecision[]): boolean {
  return new Set(ruleDecisions.map(decisionKey)).size <= 1;
}

export function isRefusal({ verdict }: { verdict: Verdict | null }): boolean {
  return verdict === "reject" || verdict === "return";
}

type Caller = Pick<Agent, "capabilities">;

/** Why no standing answer may approve this tool, if that is so. */
export function findToolRestriction(
  organization: Organization,
  agent: Caller,
  tool: string,
): string | undefined {
  if (isDenied(agent, tool)) return "This tool is denied to the agent.";
  return isAlwaysReviewed(organization, tool) ? "This tool always needs a person." : undefined;
}

function advisesOtherwise(
  { suggestion }: StoredRequest,
  { verdict, reply }: RuleDecision,
): boolean {
  if (suggestion?.verdict && suggestion.verdict !== verdict) return true;
  const { selected: advised = [], text } = suggestion?.answers?.[0] ?? {};
  const chosen = reply.answers?.[0]?.selected ?? [];
  // Two free texts cannot be compared, but own words in place of an option are other advice.
  if (advised.length === 0) return chosen.length > 0 && !!text?.trim();
  return (
    advised.length !== chosen.length ||
    advised.some((label) => !chosen.some((other) => sameWords(label, other)))
  );
}

/** Why a person must decide, although a rule matches. */
export function findRestraint(
  organization: Organization,
  agent: Caller,
  { ask, request }: JudgedEscalation,
  ruleDecision: RuleDecision,
): string | undefined {
  if (isRefusal(ruleDecision)) return undefined;
  if (advisesOtherwise(request, ruleDecision)) return "The agent itself advises otherwise.";
  return ask.action && findToolRestriction(organization, agent, ask.action.tool);
}
