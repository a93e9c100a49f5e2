"use client";

import { X } from "lucide-react";
import {
  CONFIDENCE_BANDS,
  OVERRIDE_WAY_LABELS,
  type OverrideWay,
  type Population,
  REVIEW_BANDS,
} from "@/lib/escalations/vocabulary";
import { humanize } from "@/lib/platform/text";
import { useHydrated } from "../ui/use-hydrated";
import { type Filters, LINKED_FILTERS, type LinkedFilter } from "./filters";

const POPULATIONS: Record<Population, string> = {
  for_people: "Reached people",
  human_decisions: "Decided by a person",
  rule_decisions: "Decided by a standing answer",
  bulk_decisions: "Decided in bulk",
  suggested: "A person judged its suggestion",
  overridden: "Overridden",
  within_target: "Answered within target",
  past_target: "Past its target",
  agent_decisions: "Answered by an agent",
  bounced: "An agent was asked, and did not answer",
  poor_context: "Marked as poor context",
  misread_input: "Its account did not match the input",
  approved: "Approved by a person",
  rejected: "Rejected by a person",
  refused: "Rejected or edited by a person",
};

const when = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

const WORDS: Record<LinkedFilter, (value: string) => string | undefined> = {
  status: humanize,
  gap: (gap) => `Gap: ${gap}`,
  group: () => "One decision's repeats",
  agreement: (id) => (id === "none" ? undefined : "One kind of call or question"),
  run: (run) => `Run: ${run}`,
  tool: (tool) => `Tool: ${tool}`,
  label: (label) => `Label: ${label}`,
  from: (time) => `Raised from ${when(time)}`,
  to: (time) => `Raised before ${when(time)}`,
  closedFrom: (time) => `Closed from ${when(time)}`,
  closedTo: (time) => `Closed before ${when(time)}`,
  pendingAt: (time) => `Waiting at ${when(time)}`,
  dueBefore: () => "Past its target by then",
  only: (name) => POPULATIONS[name as Population],
  decidedBy: () => "One decider",
  assignee: () => "One assignee",
  specialist: () => "One agent was asked first",
  way: (way) => OVERRIDE_WAY_LABELS[way as OverrideWay],
  reviewBand: (band) => `Review time: ${REVIEW_BANDS.labels[Number(band)]}`,
  confidenceBand: (band) => `Confidence: ${CONFIDENCE_BANDS.labels[Number(band)]}`,
  test: (test) => (test === "true" ? "Tests only" : "No tests"),
};

/** Says how a figure narrowed this list, and lets each part be taken off. */
export function FilterChips({
  filters,
  onChange,
}: {
  filters: Filters;
  onChange: (change: Partial<Filters>) => void;
}) {
  // Times are in the viewer's zone, which the server does not know.
  const set = useHydrated() ? LINKED_FILTERS.filter((name) => filters[name]) : [];
  return (
    <div className="flex flex-wrap gap-1 empty:hidden">
      {set.map((name) => (
        <button
          key={name}
          type="button"
          title="Remove this filter"
          onClick={() => onChange({ [name]: null })}
          className="flex max-w-full items-center gap-1 rounded bg-accent-wash px-1.5 py-0.5 text-accent text-xs"
        >
          <span className="truncate">{WORDS[name](filters[name] ?? "") ?? filters[name]}</span>
          <X className="size-3 shrink-0" />
        </button>
      ))}
    </div>
  );
}
