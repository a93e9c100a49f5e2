"use client";

import clsx from "clsx";
import { useQueryStates } from "nuqs";
import { lazy, Suspense, useCallback, useRef, useState } from "react";
import { agentTabs } from "../agents/tabs";
import { hasLeft, useSends } from "../answer/sends";
import { SelectionBar } from "../bulk/selection-bar";
import { useSelection } from "../bulk/use-selection";
import { NoChannels } from "../channels/banners";
import { useCommands } from "../commands/registry";
import { useCounts } from "../live/queries";
import { ReviewPane } from "../review/review-pane";
import { PageHeader } from "../shell/page-header";
import { useWorkspace } from "../shell/workspace";
import { CsvLink } from "../ui/csv-link";
import { FilterBar } from "./filter-bar";
import { FILTERS, type ListScope, listQueryOf } from "./filters";
import { FirstRun } from "./first-run";
import { ItemList } from "./item-list";
import { NothingOpen } from "./nothing-open";
import { useCursor } from "./use-cursor";
import { type InitialList, useList } from "./use-list";
import { VIEW_PAGES } from "./views";

const BulkPane = lazy(() => import("../bulk/bulk-pane"));

export interface InboxProps extends ListScope {
  initial: InitialList;
}

export function Inbox({ initial, ...scope }: InboxProps) {
  const { view, agent } = scope;
  const [filters, setFilters] = useQueryStates(FILTERS);
  const query = listQueryOf(scope, filters);
  const list = useList(query, initial);
  const sends = useSends();
  const isQueue = view === "inbox" || view === "snoozed";
  const items = list.items?.filter(({ id }) => !(isQueue && hasLeft(sends.get(id))));
  const ids = items?.map(({ id }) => id) ?? [];
  const { openId, open, step, flowOf } = useCursor(ids, view === "inbox", list.loadMore);
  const canSelect = useWorkspace().may("operator") && isQueue;
  const selection = useSelection(ids);
  const hasSelection = selection.ids.length > 0;
  // The pane follows the list's selection, so that the two never disagree on what is answered.
  const [gathered, setTogether] = useState<string[] | "selection">();
  const together = gathered === "selection" ? (hasSelection ? selection.ids : undefined) : gathered;
  if (gathered && !together) setTogether(undefined);
  // The first id when the pane was opened. It names the draft, however the selection changes.
  const [opening, setOpening] = useState("");
  const latestOpening = useRef(opening);
  const gather = useCallback((which?: string[] | "selection", firstId = "") => {
    setTogether(which);
    setOpening(firstId);
    latestOpening.current = firstId;
  }, []);
  const answerSelection = (): void => gather("selection", together ? opening : selection.ids[0]);
  function answerWithOthers(alike: string[]): void {
    selection.set([]);
    gather(alike, alike[0]);
  }
  const openOne = useCallback(
    (id: string) => {
      gather();
      open(id);
    },
    [gather, open],
  );

  function close(): void {
    if (together) gather();
    else if (hasSelection) selection.set([]);
    else closeItem();
  }
  function closeItem(): void {
    const row = document.querySelector<HTMLElement>("li > a[aria-current=true]");
    open(null);
    requestAnimationFrame(() => row?.focus());
  }
  function finishTogether(): void {
    // A late reply must not move what the person has turned to since.
    if (latestOpening.current !== opening) return;
    if (openId && together?.includes(openId))
      open(ids.find((id) => !together.includes(id)) ?? null);
    setTogether(undefined);
    selection.set([]);
  }
  useCommands([
    !together && { label: "Next", key: "j", repeats: true, keyOnly: true, run: () => step(1) },
    !together && { label: "Previous", key: "k", repeats: true, keyOnly: true, run: () => step(-1) },
    { label: "Close", key: "Escape", keyOnly: true, run: close },
    canSelect &&
      !!openId &&
      !together && { label: "Select", key: "x", run: () => selection.toggle(openId) },
    canSelect && !together && { label: "Select all listed", run: () => selection.set(ids) },
    hasSelection && {
      label: "Answer the selection",
      key: "b",
      run: answerSelection,
    },
  ]);

  const { everRaised } = useCounts();
  const { label, explanation } = VIEW_PAGES[view];
  const isFirstRun = !everRaised && view === "inbox" && !agent;
  const header = (
    <PageHeader title={agent ?? label} tabs={agent ? agentTabs(agent) : undefined}>
      {!isFirstRun && <CsvLink path={`escalations.csv?${query}`} of="this list" />}
    </PageHeader>
  );
  if (isFirstRun) {
    return (
      <>
        {header}
        <FirstRun />
      </>
    );
  }
  const hasPane = together ?? openId;
  return (
    <div className="flex min-h-0 flex-1">
      <div
        className={clsx(
          "flex w-full shrink-0 flex-col md:w-80 md:border-e xl:w-96",
          hasPane && "max-md:hidden",
        )}
      >
        {header}
        {explanation && (
          <p className="border-b bg-inset px-4 py-2 text-soft text-xs">{explanation}</p>
        )}
        <FilterBar scope={scope} filters={filters} onChange={setFilters} />
        <div className="relative flex flex-1 flex-col overflow-y-auto">
          <ItemList
            view={view}
            list={{ ...list, items }}
            openId={together ? null : openId}
            onOpen={openOne}
            selection={canSelect && !Array.isArray(gathered) ? selection : undefined}
            clearFilters={Object.values(filters).some(Boolean) ? () => setFilters(null) : undefined}
          />
        </div>
        <SelectionBar
          selection={selection}
          listed={ids}
          hasMore={!!list.loadMore}
          onAnswer={answerSelection}
        />
        {view === "inbox" && !hasSelection && <NoChannels />}
      </div>
      <div className={clsx("flex min-w-0 flex-1 flex-col", !hasPane && "max-md:hidden")}>
        {/* On a phone, the list and its heading are hidden while this shows. */}
        <h1 className="sr-only md:hidden">{agent ?? label}</h1>
        {together && (
          <Suspense>
            <BulkPane
              key={String(together)}
              ids={together}
              draftId={opening}
              onClose={close}
              onDone={finishTogether}
            />
          </Suspense>
        )}
        {!together && openId && (
          <ReviewPane
            key={openId}
            id={openId}
            flow={flowOf(openId)}
            together={{ open: answerWithOthers, hasSelection }}
            onClose={closeItem}
          />
        )}
        {!hasPane && <NothingOpen onStart={ids.length > 0 ? () => step(1) : undefined} />}
      </div>
    </div>
  );
}
