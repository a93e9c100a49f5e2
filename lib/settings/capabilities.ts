import type { Organization } from "../generated/prisma/client";
import { sameWords } from "../platform/text";

export const CAPABILITIES = ["allow", "approve", "deny"] as const;

export type Capability = (typeof CAPABILITIES)[number];
export type Capabilities = Record<string, Capability>;

interface Holder {
  capabilities: unknown;
}

export function capabilitiesOf(agent: Holder): Capabilities {
  return agent.capabilities as Capabilities;
}

// A permission needs the tool's exact name. A restriction also catches it in another letter case.

export function isDenied(agent: Holder, tool: string): boolean {
  const entries = Object.entries(capabilitiesOf(agent));
  return entries.some(([name, capability]) => capability === "deny" && sameWords(name, tool));
}

export function needsTwo({ twoPerson }: Pick<Organization, "twoPerson">, tool: string): boolean {
  return twoPerson.some((name) => sameWords(name, tool));
}

type Reviewing = Pick<Organization, "alwaysReview" | "twoPerson">;

export function isAlwaysReviewed(organization: Reviewing, tool: string): boolean {
  return (
    organization.alwaysReview.some((name) => sameWords(name, tool)) || needsTwo(organization, tool)
  );
}

/** Whether the agent can never be left to use the tool by itself. */
export function isRestricted(organization: Reviewing, agent: Holder, tool: string): boolean {
  return isDenied(agent, tool) || isAlwaysReviewed(organization, tool);
}

export function isIrreversible(agent: { irreversible: string[] }, tool: string): boolean {
  return agent.irreversible.some((name) => sameWords(name, tool));
}

/** What the gate does with a tool. One that is unknown, or always reviewed, needs approval. */
export function capabilityFor(organization: Reviewing, agent: Holder, tool: string): Capability {
  if (isDenied(agent, tool)) return "deny";
  const isAllowed = capabilitiesOf(agent)[tool] === "allow";
  return isAllowed && !isAlwaysReviewed(organization, tool) ? "allow" : "approve";
}
