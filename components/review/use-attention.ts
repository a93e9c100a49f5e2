import { useEffect, useRef } from "react";
import { markOpenedAction } from "@/app/(console)/[org]/escalations/actions";
import { callAction } from "../live/call-action";
import { useWorkspace } from "../shell/workspace";

const SIGNS_OF_A_PERSON = ["pointerdown", "keydown", "wheel"];

// Mail scanners open links and run their scripts, but use no pointer or keyboard.
const person = new Promise<void>((resolve) => {
  for (const type of SIGNS_OF_A_PERSON) {
    globalThis.document?.addEventListener(type, ({ isTrusted }) => isTrusted && resolve(), {
      capture: true,
      passive: true,
    });
  }
});

/** Tells the timeline that this member opened the item, once a person is known to be there. */
export function useMarkOpened(id: string, isPending: boolean): void {
  const { org } = useWorkspace();
  useEffect(() => {
    let shown = isPending;
    person.then(() => {
      if (shown) callAction(() => markOpenedAction(org, id));
    });
    return () => {
      shown = false;
    };
  }, [org, id, isPending]);
}

const earlierVisits = new Map<string, number>();

/** Returns a reading of how long the item has been open and visible in this tab. */
export function useReviewTime(id: string): () => number {
  const visibleSince = useRef<number>(undefined);
  const read = (): number =>
    (earlierVisits.get(id) ?? 0) + performance.now() - (visibleSince.current ?? performance.now());

  useEffect(() => {
    function lap(visible: boolean): void {
      const now = performance.now();
      earlierVisits.set(id, (earlierVisits.get(id) ?? 0) + now - (visibleSince.current ?? now));
      visibleSince.current = visible ? now : undefined;
    }
    const onChange = (): void => lap(!document.hidden);
    onChange();
    document.addEventListener("visibilitychange", onChange);
    return () => {
      document.removeEventListener("visibilitychange", onChange);
      lap(false);
    };
  }, [id]);
  return () => Math.max(0, read());
}
