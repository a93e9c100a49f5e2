"use client";

import { CircleAlert, CircleCheck, SearchX } from "lucide-react";
import type { View } from "@/lib/escalations/vocabulary";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { ItemRow, ItemSkeleton } from "./item-row";
import type { List } from "./use-list";
import { VIEW_PAGES } from "./views";

interface Props {
  view: View;
  list: List;
  selectedId: string | null;
  onSelect: (id: string) => void;
  /** Given when a filter is set. */
  clearFilters?: () => void;
}

export function ItemList({
  view,
  list: { items, error, loadMore },
  selectedId,
  onSelect,
  clearFilters,
}: Props) {
  if (!items && error)
    return <EmptyState icon={CircleAlert} title="The list could not load" text={error.message} />;
  if (!items) return [1, 2, 3, 4, 5, 6].map((row) => <ItemSkeleton key={row} />);
  if (items.length === 0 && clearFilters) {
    return (
      <EmptyState icon={SearchX} title="No matches" text="Nothing here fits these filters.">
        <Button onClick={clearFilters}>Clear filters</Button>
      </EmptyState>
    );
  }
  if (items.length === 0) return <EmptyState icon={CircleCheck} {...VIEW_PAGES[view].empty} />;
  return (
    <>
      <ul aria-label="Escalations">
        {items.map((item) => (
          <ItemRow
            key={item.id}
            item={item}
            selected={item.id === selectedId}
            onSelect={onSelect}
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
