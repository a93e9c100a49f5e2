import type { AgentActor } from "../access/actor";
import { askOf } from "../escalations/ask";
import { decidedState } from "../escalations/decided-state";
import type { RaiseRequest, StoredRequest } from "../escalations/schema/request";
import type { EscalationRow } from "../escalations/store/row";
import type { Statement } from "../platform/db";
import { parseStored } from "../platform/json/parse";
import { runSerially } from "../platform/run-serially";
import { activeRules } from "./active";
import { findRestraint, isRefusal, isUnanimous, listRuleDecisions, matchesRule } from "./judge";
import { type AllowanceCharge, isAllowanceSpent, listCharges, prepareCharges } from "./limits";

/** Whether standing answers refuse this call, or disagree and so leave it to a person. */
export async function findObjection(
  agent: AgentActor,
  request: RaiseRequest,
): Promise<"refused" | "disputed" | undefined> {
  const rules = await activeRules(agent.organizationId, agent.id);
  if (rules.length === 0) return undefined;
  const ruleDecisions = listRuleDecisions(rules, { ask: askOf(request), request });
  if (!ruleDecisions.some(isRefusal)) return undefined;
  return isUnanimous(ruleDecisions) ? "refused" : "disputed";
}

interface Judgement {
  /** As it is stored if no limit is reached. */
  row: EscalationRow;
  charges: AllowanceCharge[];
}

/** The draft, decided if the standing answers that match it all agree. */
export async function judgeDraft(
  agent: AgentActor,
  request: RaiseRequest,
  draft: EscalationRow,
): Promise<Judgement> {
  const undecided = { row: draft, charges: [] };
  const rules = await activeRules(agent.organizationId, agent.id);
  if (rules.length === 0) return undecided;
  const ask = askOf(request);
  const matching = rules.filter((rule) => matchesRule(rule, ask));
  if (matching.length === 0) return undecided;

  const asked = { ask, request: parseStored<StoredRequest>(draft.request) };
  const ruleDecisions = listRuleDecisions(matching, asked);
  const [first] = ruleDecisions;
  if (!first) return undecided;
  // The gate would not have let it through, so its agent was right to ask.
  const exemption = ruleDecisions.some(isRefusal) ? "doubted" : draft.exemption;
  if (!isUnanimous(ruleDecisions) || findRestraint(agent.organization, agent, asked, first)) {
    return { row: { ...draft, exemption }, charges: [] };
  }
  // Its answer may quote what it was drafted from, so the decision inherits its restriction.
  const { id, ownerName, restrictedTo = null } = first.rule;
  const author = { type: "rule", id, name: `${ownerName}'s standing answer` } as const;
  return {
    row: {
      ...draft,
      exemption,
      restrictedTo,
      ...decidedState(draft, author, first, request.validFor),
    },
    // Every rule that matches is charged, so that a second rule never doubles a limit.
    charges: ruleDecisions.flatMap(({ rule }) => listCharges(rule, ask)),
  };
}

/**
 * Has `store` write the draft as standing answers leave it. It must run the statements in the
 * row's own transaction, and only if the row goes in, so that a retry is charged once.
 */
export async function storeWithStandingAnswers<Stored>(
  agent: AgentActor,
  request: RaiseRequest,
  draft: EscalationRow,
  store: (row: EscalationRow, statements?: Statement[]) => Promise<Stored>,
): Promise<Stored> {
  const { row, charges } = await judgeDraft(agent, request, draft);
  if (!charges[0]) return store(row);
  // One at a time for each rule, so that those who wait for its row hold no connection.
  return runSerially(`rule ${charges[0].ruleId}`, async () => {
    for (;;) {
      const prepared = await prepareCharges(charges, agent.test);
      if ("reached" in prepared) {
        return store({ ...draft, reachedLimit: JSON.stringify(prepared.reached) });
      }
      try {
        return await store(row, [prepared.statement]);
      } catch (error) {
        if (!isAllowanceSpent(error)) throw error;
      }
    }
  });
}
