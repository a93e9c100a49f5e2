import type { MemberActor } from "../access/actor";
import type { Agent } from "../generated/prisma/client";
import type { PastCase } from "../insights/agreement/past-cases";
import { db } from "../platform/db";
import { capabilityFor } from "../settings/capabilities";
import { type ActiveRule, activeRules, appliesTo } from "../standing-answers/active";
import { findRestraint, isUnanimous, listRuleDecisions } from "../standing-answers/judge";
import { needsRule } from "./needs-rule";
import type { DetectedFinding } from "./schema";

/** A finding as it was settled. `ruleId` is the instruction that was written for it. */
export type FindingSnapshot = DetectedFinding & { ruleId?: string };

/** Says whether a finding's fix holds now. Fixed is never only a mark, where it can be checked. */
export class FixesInForce {
  private constructor(
    private readonly member: MemberActor,
    private readonly agents: Agent[],
    private readonly rules: ActiveRule[],
  ) {}

  static async read(member: MemberActor): Promise<FixesInForce> {
    const organizationId = member.organization.id;
    const [agents, rules] = await Promise.all([
      db().agent.findMany({ where: { organizationId } }),
      activeRules(organizationId),
    ]);
    return new FixesInForce(member, agents, rules);
  }

  /** The standing answer that would decide most of these askings, if they came again. */
  findDecidingRule(samples: PastCase[] = []): ActiveRule | undefined {
    const deciding = samples.flatMap((asked) => this.decide(asked) ?? []);
    return 2 * deciding.length > samples.length ? deciding[0] : undefined;
  }

  /** For a finding that a manager marked as fixed. */
  holds(found: FindingSnapshot): boolean {
    const { fix, ruleId } = found;
    if (needsRule(fix)) return false;
    if (ruleId) return this.rules.some(({ id }) => id === ruleId);
    if (fix.type !== "allow_tool") return true;
    const agent = this.agents.find(({ name }) => name === found.agent);
    return !!agent && capabilityFor(this.member.organization, agent, fix.tool) === "allow";
  }

  private decide(asked: PastCase): ActiveRule | undefined {
    const agent = this.agents.find(({ id }) => id === asked.agentId);
    const own = this.rules.filter((rule) => appliesTo(rule, asked.agentId));
    const ruleDecisions = listRuleDecisions(own, asked);
    const [first] = ruleDecisions;
    if (!agent || !first || !isUnanimous(ruleDecisions)) return undefined;
    return findRestraint(this.member.organization, agent, asked, first) ? undefined : first.rule;
  }
}
