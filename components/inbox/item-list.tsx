"use client";

import { CircleAlert, CircleCheck, SearchX, Send } from "lucide-react";
import type { View } from "@/lib/escalations/vocabulary";
import { describeTrouble, isUnderWay, useSends } from "../answer/sends";
import type { Selection } from "../bulk/use-selection";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { ItemRow, ItemSkeleton } from "./item-row";
import { NextSteps } from "./next-steps";
import type { List } from "./use-list";
import { VIEW_PAGES } from "./views";

interface Props {
  view: View;
  list: List;
  openId: string | null;
  onOpen: (id: string) => void;
  /** Given where several can be answered at once. */
  selection?: Selection;
  /** Given when a filter is set. */
  clearFilters?: () => void;
}

export function ItemList({
  view,
  list: { items, error, loadMore },
  openId,
  onOpen,
  selection,
  clearFilters,
}: Props) {
  const sends = useSends();
  if (!items && error)
    return <EmptyState icon={CircleAlert} title="The list could not load" text={error.message} />;
  if (!items) return [1, 2, 3, 4, 5, 6].map((row) => <ItemSkeleton key={row} />);
  if (items.length === 0 && [...sends.values()].some(isUnderWay)) {
    return <EmptyState icon={Send} title="Sending" text="Your answer is on its way." />;
  }
  if (items.length === 0 && clearFilters) {
    return (
      <EmptyState
        icon={SearchX}
        title="No matches"
        text="No escalation in this list matches these filters."
      >
        <Button onClick={clearFilters}>Clear filters</Button>
      </EmptyState>
    );
  }
  if (items.length === 0) {
    return (
      <EmptyState icon={CircleCheck} {...VIEW_PAGES[view].empty}>
        {view === "inbox" && <NextSteps />}
      </EmptyState>
    );
  }
  return (
    <>
      <ul aria-label="Escalations" className="group/list">
        {items.map((item) => (
          <ItemRow
            key={item.id}
            item={item}
            isOpen={item.id === openId}
            isSelected={selection?.ids.includes(item.id)}
            trouble={describeTrouble(sends.get(item.id))?.label}
            onOpen={onOpen}
            onSelect={selection?.toggle}
          />
        ))}
      </ul>
      {loadMore && (
        <Button variant="quiet" className="m-2" onClick={loadMore}>
          Show more
        </Button>
      )}
    </>
  );
}
