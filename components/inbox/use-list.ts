import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useCallback } from "react";
import type { ListedSummary } from "@/lib/escalations/list";
import type { Page } from "@/lib/escalations/schema/escalation";
import { type AsJson, readJson } from "../live/queries";
import { useWorkspace } from "../shell/workspace";

export type Item = AsJson<ListedSummary>;

/** The page that the server read while rendering, and the query it answers. */
export interface InitialList {
  query: string;
  /** Missing if the query was refused. The browser then asks, and shows why. */
  page?: Page<Item>;
}

export interface List {
  /** Undefined until the first page is there. */
  items?: Item[];
  error: Error | null;
  loadMore?: () => void;
}

export function useList(query: string, initial: InitialList): List {
  const { org } = useWorkspace();
  const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [org, "list", query],
    queryFn: ({ pageParam }) =>
      readJson<Page<Item>>(org, `escalations?${query}${pageParam && `&cursor=${pageParam}`}`),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    initialData:
      query === initial.query && initial.page
        ? { pages: [initial.page], pageParams: [""] }
        : undefined,
    // Going back can bring a rendering of any age.
    initialDataUpdatedAt: 0,
    placeholderData: keepPreviousData,
    // Time alone brings items into this list, and no event says so.
    ...(query.includes("flag=long_pending") && { refetchInterval: 5000 }),
  });
  const loadMore = useCallback(() => void fetchNextPage({ cancelRefetch: false }), [fetchNextPage]);
  return {
    items: data?.pages.flatMap(({ items }) => items),
    error,
    loadMore: hasNextPage ? loadMore : undefined,
  };
}
