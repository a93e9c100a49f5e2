import { useQueryClient } from "@tanstack/react-query";
import { parseAsString, useQueryState } from "nuqs";
import { useCallback, useEffect, useRef } from "react";
import type { ListNavigation } from "../answer/use-answer";
import { preloadReview } from "../review/use-review";
import { useWorkspace } from "../shell/workspace";

const LOAD_MORE_WITHIN = 10;
const HAS_TWO_PANES = "(min-width: 48rem)";

export interface Cursor {
  openId: string | null;
  open: (id: string | null) => void;
  step: (by: 1 | -1) => void;
  flowOf: (id: string) => ListNavigation;
}

/** Which item is open, and how that moves through a list that changes underneath it. */
export function useCursor(ids: string[], opensFirst: boolean, loadMore?: () => void): Cursor {
  const { org } = useWorkspace();
  const client = useQueryClient();
  const [openId, select] = useQueryState("id", parseAsString);
  // An answer can come back after many renderings, or after the list has gone.
  const latest = useRef({ openId, ids, isShown: true });
  Object.assign(latest.current, { openId, ids });
  useEffect(() => {
    latest.current.isShown = true;
    return () => void Object.assign(latest.current, { isShown: false });
  }, []);

  // If the open item leaves the list, its place is kept.
  const lastPlace = useRef(0);
  const place = openId ? ids.indexOf(openId) : -1;
  if (place >= 0 || !openId) lastPlace.current = Math.max(0, place);
  const neighbours = [1, 2, -1].flatMap((by) => ids[place + by] ?? []).join(" ");
  useEffect(() => {
    for (const id of neighbours.split(" ").filter(Boolean)) preloadReview(client, org, id);
  }, [client, org, neighbours]);
  const isNearEnd = !!loadMore && ids.length - place <= LOAD_MORE_WITHIN;
  useEffect(() => {
    if (isNearEnd) loadMore?.();
  }, [isNearEnd, loadMore]);

  const open = useCallback(
    (id: string | null): void => {
      // Opening is a step in the browser's history, so that a phone's back button returns to the list.
      select(id, { history: id && !latest.current.openId ? "push" : "replace" });
      latest.current.openId = id;
    },
    [select],
  );

  // Only on arrival. Later, an item that opened by itself could take keys that were not meant for it.
  useEffect(() => {
    const { openId: current, ids: listed } = latest.current;
    if (!opensFirst || current || !listed[0] || !matchMedia(HAS_TWO_PANES).matches) return;
    select(listed[0], { history: "replace" });
  }, [opensFirst, select]);

  function beside(by: 1 | -1): string | undefined {
    const { openId: from, ids: listed } = latest.current;
    const at = from ? listed.indexOf(from) : -1;
    if (at >= 0) return listed[at + by];
    return listed[Math.max(0, Math.min(lastPlace.current + Math.min(by, 0), listed.length - 1))];
  }

  const flowOf = (id: string): ListNavigation => ({
    advance() {
      const { isShown, openId: current } = latest.current;
      if (isShown && current === id) open(beside(1) ?? beside(-1) ?? null);
    },
    // Never in place of another item: keys meant for that one would land on this.
    bringBack() {
      const { isShown, openId: current } = latest.current;
      if (isShown && !current) open(id);
    },
  });

  return { openId, open, step: (by) => open(beside(by) ?? latest.current.openId), flowOf };
}
