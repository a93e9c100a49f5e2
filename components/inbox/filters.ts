import { type inferParserType, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { KINDS, URGENCIES, type View } from "@/lib/escalations/vocabulary";

/** What the address holds, beside the selected `id`. */
export const FILTERS = {
  q: parseAsString,
  agent: parseAsString,
  kind: parseAsStringLiteral(KINDS),
  urgency: parseAsStringLiteral(URGENCIES),
};

export type Filters = inferParserType<typeof FILTERS>;

/** What a page lists, whatever its filters. */
export interface Scope {
  view: View;
  agent?: string;
}

export function listQueryOf({ view, agent }: Scope, filters: Filters): string {
  const all = {
    view,
    q: filters.q,
    agent: agent ?? filters.agent,
    kind: filters.kind,
    urgency: filters.urgency,
  };
  return String(
    new URLSearchParams(
      Object.entries(all).flatMap(([name, value]) => (value ? [[name, value]] : [])),
    ),
  );
}
