import type { Fallback, Routing, RoutingRule } from "./schema";

/** The ids of the people, teams, agents and channels that a rule or the defaults name. */
export function listNamed(route: Fallback & Partial<RoutingRule>): string[] {
  const named = [route.owner, route.specialist, ...route.ladder].flatMap((one) => one?.id ?? []);
  return [...named, ...(route.channels ?? [])];
}

/** A sentence for whoever is about to remove a channel or a team. */
export function describeUses({ rules, fallback }: Routing, id: string): string {
  const uses = [
    ...rules.filter((rule) => listNamed(rule).includes(id)).map(({ name }) => `the rule “${name}”`),
    ...(fallback.owner?.id === id ? ["the default owner"] : []),
    ...(fallback.ladder.some((step) => step.id === id) ? ["the default ladder"] : []),
  ];
  if (uses.length === 0) return "No routing rule names it.";
  return `It is named in ${new Intl.ListFormat("en").format(uses)}.`;
}
