import { sameWords } from "../text";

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

export function isAlwaysReviewed(organization: { alwaysReview: string[] }, tool: string): boolean {
  return organization.alwaysReview.some((name) => sameWords(name, tool));
}

export function isIrreversible(agent: { irreversible: string[] }, tool: string): boolean {
  return agent.irreversible.some((name) => sameWords(name, tool));
}

/** What the gate does with a tool. One that is unknown, or always reviewed, needs approval. */
export function capabilityFor(
  organization: { alwaysReview: string[] },
  agent: Holder,
  tool: string,
): Capability {
  if (isDenied(agent, tool)) return "deny";
  const isAllowed = capabilitiesOf(agent)[tool] === "allow";
  return isAllowed && !isAlwaysReviewed(organization, tool) ? "allow" : "approve";
}
