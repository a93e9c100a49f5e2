"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Page } from "@/lib/escalations/schema/escalation";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Rows } from "../ui/card";
import { Skeleton } from "../ui/skeleton";
import { readJson } from "./queries";

interface Props<Item> {
  path: string;
  query: string;
  enabled?: boolean;
  empty: string;
  row: (item: Item) => ReactNode;
}

/** A log that is read a page at a time. */
export function PagedRows<Item>({ path, query, enabled, empty, row }: Props<Item>) {
  const { org } = useWorkspace();
  const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [org, path, query],
    queryFn: ({ pageParam: cursor }) =>
      readJson<Page<Item>>(org, `${path}?${query}${cursor && `&cursor=${cursor}`}`),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    enabled,
  });
  if (!data && !error) return <Skeleton className="h-32" />;
  return (
    <>
      <Rows empty={error?.message ?? empty}>
        {(data?.pages ?? []).flatMap(({ items }) => items.map(row))}
      </Rows>
      {hasNextPage && (
        <Button variant="quiet" className="mt-3" onClick={() => fetchNextPage()}>
          Show more
        </Button>
      )}
    </>
  );
}
