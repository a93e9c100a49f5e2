"use client";

import clsx from "clsx";
import { MousePointerClick } from "lucide-react";
import { parseAsString, useQueryState, useQueryStates } from "nuqs";
import { agentTabs } from "../agents/tabs";
import { NoChannels } from "../channels/banners";
import { useCounts } from "../live/queries";
import { ReviewPane } from "../review/review-pane";
import { PageHeader } from "../shell/page-header";
import { CsvLink } from "../ui/csv-link";
import { EmptyState } from "../ui/empty-state";
import { FilterBar } from "./filter-bar";
import { FILTERS, listQueryOf, type Scope } from "./filters";
import { FirstRun } from "./first-run";
import { ItemList } from "./item-list";
import { type InitialList, useList } from "./use-list";
import { VIEW_PAGES } from "./views";

export interface InboxProps extends Scope {
  initial: InitialList;
}

export function Inbox({ initial, ...scope }: InboxProps) {
  const { view, agent } = scope;
  const [filters, setFilters] = useQueryStates(FILTERS);
  const [selectedId, select] = useQueryState("id", parseAsString);
  const query = listQueryOf(scope, filters);
  const list = useList(query, initial);
  const { everRaised } = useCounts();
  const { label, explanation } = VIEW_PAGES[view];
  const header = (
    <PageHeader title={agent ?? label} tabs={agent ? agentTabs(agent) : undefined}>
      <CsvLink path={`escalations.csv?${query}`} of="this list" />
    </PageHeader>
  );

  // Opening is a step in the browser's history, so that a phone's back button returns to the list.
  const open = (id: string): void => void select(id, { history: selectedId ? "replace" : "push" });

  /** Unless the operator has moved on by themselves while the answer was on its way. */
  function advanceFrom(id: string): void {
    const items = list.items ?? [];
    const place = items.findIndex((item) => item.id === id);
    const next = items[place + 1] ?? items[place - 1];
    select((current) => (current === id ? (next?.id ?? null) : current));
  }

  if (!everRaised && view === "inbox" && !agent) {
    return (
      <>
        {header}
        <FirstRun />
      </>
    );
  }
  return (
    <div className="flex min-h-0 flex-1">
      <div
        className={clsx(
          "flex w-full shrink-0 flex-col md:w-80 md:border-e xl:w-96",
          selectedId && "max-md:hidden",
        )}
      >
        {header}
        {explanation && (
          <p className="border-b bg-inset px-4 py-2 text-soft text-xs">{explanation}</p>
        )}
        <FilterBar scope={scope} filters={filters} onChange={setFilters} />
        <div className="flex flex-1 flex-col overflow-y-auto">
          <ItemList
            view={view}
            list={list}
            selectedId={selectedId}
            onSelect={open}
            clearFilters={Object.values(filters).some(Boolean) ? () => setFilters(null) : undefined}
          />
        </div>
        {view === "inbox" && <NoChannels />}
      </div>
      <div className={clsx("flex min-w-0 flex-1 flex-col", !selectedId && "max-md:hidden")}>
        {selectedId ? (
          <ReviewPane
            key={selectedId}
            id={selectedId}
            onClose={() => select(null)}
            onAnswered={() => advanceFrom(selectedId)}
          />
        ) : (
          !!list.items?.length && (
            <EmptyState
              icon={MousePointerClick}
              title="Nothing open"
              text="Choose an escalation from the list."
            />
          )
        )}
      </div>
    </div>
  );
}
