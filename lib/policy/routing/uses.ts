import { listNamed } from "./match";
import type { Routing } from "./schema";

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
