import { type Actor, type AgentActor, requireAgent } from "../access/actor";
import {
  type Capability,
  capabilitiesOf,
  isAlwaysReviewed,
  isDenied,
} from "../settings/capabilities";
import { type ActiveRule, activeRules } from "./active";
import { findDisputedRules } from "./conflicts";
import { describeAnswer, describeLimits, describeMatch } from "./describe";
import { findToolRestriction } from "./judge";
import type { Guidance } from "./schema";

const PREAMBLE =
  "The people you work for have already settled these. Follow them instead of asking.";

const CAPABILITY_ADVICE: Record<Capability, string> = {
  allow: "You may call these tools without asking",
  approve: "Get approval for each call of these tools",
  deny: "Never call these tools, and do not ask to",
};

function ruleAdvice(rule: ActiveRule, agent: AgentActor): string | undefined {
  const { match, answer } = rule;
  if (!match || !answer) return undefined;
  const subject = describeMatch(match, answer.verdict);
  const words = describeAnswer(answer);
  const remark = words && ` ${words}`;
  if (answer.verdict === "return") return `Before you raise ${subject}, see to this:${remark}`;
  // An agent that stopped asking would never reach the limit.
  if ("question" in match)
    return rule.perDay ? undefined : `Do not ask ${subject}. The answer is:${remark}`;
  if (answer.verdict === "reject") return `Do not call ${subject}: it is always rejected.${remark}`;
  if (findToolRestriction(agent.organization, agent, match.tool)) return undefined;
  // The server checks the conditions, so that the model never has to be trusted with them.
  const limits = describeLimits(rule);
  return `A call to ${subject} is approved at once.${limits && ` ${limits}`} Still raise and redeem it.${remark}`;
}

function capabilityAdvice(agent: AgentActor): string[] {
  const { organization } = agent;
  const capabilities = new Map(Object.entries(capabilitiesOf(agent)));
  for (const tool of [...capabilities.keys(), ...organization.alwaysReview]) {
    if (isDenied(agent, tool)) capabilities.set(tool, "deny");
    else if (isAlwaysReviewed(organization, tool)) capabilities.set(tool, "approve");
  }
  return Object.entries(CAPABILITY_ADVICE).flatMap(([wanted, advice]) => {
    const tools = [...capabilities].filter(([, capability]) => capability === wanted);
    return tools.length > 0 ? [`${advice}: ${tools.map(([tool]) => tool).join(", ")}.`] : [];
  });
}

/** Standing answers and capabilities as instructions, so that the agent stops asking. */
export async function guidanceFor(actor: Actor): Promise<Guidance> {
  requireAgent(actor);
  const items: Guidance["items"] = [];
  const rules = await activeRules(actor.organizationId, actor.id);
  // Rules that disagree leave the matter to a person, so the agent must go on asking it.
  const disputed = await findDisputedRules(rules);
  for (const rule of rules) {
    const text = !disputed.has(rule) && ruleAdvice(rule, actor);
    if (text) items.push({ type: "standing_answer", text });
    if (rule.instruction) items.push({ type: "instruction", text: rule.instruction });
  }
  for (const text of capabilityAdvice(actor)) items.push({ type: "capability", text });
  const lines = items.map(({ text }) => `- ${text}`);
  return { items, text: lines.length > 0 ? [PREAMBLE, ...lines].join("\n") : "" };
}
