import { type Actor, type AgentActor, requireAgent } from "../../access/actor";
import { canonicalJson } from "../../json/stringify";
import {
  type Capability,
  capabilitiesOf,
  isAlwaysReviewed,
  isDenied,
} from "../../policy/capabilities";
import { tokensOf } from "../../policy/wording";
import { activeRules, type Rule } from "./active";
import { mayApprove } from "./apply";
import { describeAnswer, describeMatch } from "./definition";
import type { Guidance } from "./schema";

const PREAMBLE =
  "The people you work for have already settled these. Follow them instead of asking.";

const CAPABILITY_ADVICE: Record<Capability, string> = {
  allow: "You may call these tools without asking",
  approve: "Get approval for each call of these tools",
  deny: "Never call these tools, and do not ask to",
};

function ruleAdvice({ match, answer }: Rule, agent: AgentActor): string | undefined {
  if (!match || !answer) return undefined;
  const subject = describeMatch(match);
  const words = describeAnswer(answer);
  const remark = words && ` ${words}`;
  if (answer.verdict === "return") return `Before you raise ${subject}, see to this:${remark}`;
  if ("question" in match) return `Do not ask ${subject}. The answer is:${remark}`;
  if (answer.verdict === "reject") return `Do not call ${subject}: it is always rejected.${remark}`;
  if (!mayApprove(agent.organization, agent, { action: match })) return undefined;
  // The server checks the conditions, so that the model never has to be trusted with them.
  return `A call to ${subject} is approved at once. Still raise and redeem it.${remark}`;
}

function subjectsOf({ match }: Rule): string[] {
  if (!match) return [];
  return "question" in match
    ? match.question.map((wording) => tokensOf(wording).join(" "))
    : [canonicalJson(match)];
}

/** Rules that disagree leave the matter to a person, so the agent must go on asking it. */
function disputedAmong(rules: Rule[]): (rule: Rule) => boolean {
  const answers = new Map<string, Set<string>>();
  for (const rule of rules) {
    const { verdict = "answer", answers: choices, note } = rule.answer ?? {};
    const said =
      verdict === "answer" ? describeAnswer(choices ? { answers: choices } : { note }) : verdict;
    for (const subject of subjectsOf(rule))
      answers.set(subject, (answers.get(subject) ?? new Set()).add(said.toLowerCase()));
  }
  return (rule) => subjectsOf(rule).some((subject) => (answers.get(subject)?.size ?? 0) > 1);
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
  const isDisputed = disputedAmong(rules);
  for (const rule of rules) {
    const text = !isDisputed(rule) && ruleAdvice(rule, actor);
    if (text) items.push({ type: "standing_answer", text });
    if (rule.instruction) items.push({ type: "instruction", text: rule.instruction });
  }
  for (const text of capabilityAdvice(actor)) items.push({ type: "capability", text });
  const lines = items.map(({ text }) => `- ${text}`);
  return { items, text: lines.length > 0 ? [PREAMBLE, ...lines].join("\n") : "" };
}
