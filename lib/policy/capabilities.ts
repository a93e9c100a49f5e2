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

export function isAllowed(agent: Holder, tool: string): boolean {
  return capabilitiesOf(agent)[tool] === "allow" && !isDenied(agent, tool);
}

export function isAlwaysReviewed(organization: { alwaysReview: string[] }, tool: string): boolean {
  return organization.alwaysReview.some((name) => sameWords(name, tool));
}
