import { type inferParserType, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { ASSIGNMENTS, FLAGS, KINDS, URGENCIES, type View } from "@/lib/escalations/vocabulary";

/** Those that only a link from a figure sets. */
export const LINKED_FILTERS = [
  "status",
  "gap",
  "group",
  "agreement",
  "run",
  "tool",
  "label",
  "from",
  "to",
  "closedFrom",
  "closedTo",
  "pendingAt",
  "dueBefore",
  "only",
  "decidedBy",
  "assignee",
  "specialist",
  "way",
  "reviewBand",
  "confidenceBand",
  "test",
] as const;

export type LinkedFilter = (typeof LINKED_FILTERS)[number];

const linked = Object.fromEntries(LINKED_FILTERS.map((name) => [name, parseAsString]));

/** What the address holds, beside the selected `id`. */
export const FILTERS = {
  q: parseAsString,
  agent: parseAsString,
  kind: parseAsStringLiteral(KINDS),
  urgency: parseAsStringLiteral(URGENCIES),
  assigned: parseAsStringLiteral(ASSIGNMENTS),
  flag: parseAsStringLiteral(FLAGS),
  ...(linked as Record<LinkedFilter, typeof parseAsString>),
};

export type Filters = inferParserType<typeof FILTERS>;

/** What a page lists, whatever its filters. */
export interface ListScope {
  view: View;
  agent?: string;
}

export function listQueryOf({ view, agent }: ListScope, filters: Filters): string {
  const all = { ...filters, view, agent: agent ?? filters.agent };
  const query = new URLSearchParams(
    Object.entries(all).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
  query.sort();
  return String(query);
}
