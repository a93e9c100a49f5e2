import { useEffect, useRef } from "react";
import {
  markClosedAction,
  markOpenedAction,
} from "@/app/(console)/[org]/escalations/teamwork-actions";
import { PRESENCE_SECONDS } from "@/lib/escalations/vocabulary";
import { isOnItsWay } from "../answer/sends";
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

// Skimming past an item is not opening it.
const SETTLE_MS = 300;
const RENEW_MS = (PRESENCE_SECONDS * 1000) / 2;

/** Tells colleagues and the timeline that this member has the item open, once a person is known to be there. */
export function usePresence(id: string, isPending: boolean): void {
  const { org } = useWorkspace();
  useEffect(() => {
    if (!isPending) return undefined;
    let isShown = true;
    let wasSaid = false;
    async function say(): Promise<void> {
      await person;
      if (!isShown) return;
      timer = setTimeout(say, RENEW_MS);
      if (document.hidden) return;
      wasSaid = true;
      callAction(() => markOpenedAction(org, id));
    }
    let timer = setTimeout(say, SETTLE_MS);
    return () => {
      isShown = false;
      clearTimeout(timer);
      if (wasSaid && !isOnItsWay(id)) callAction(() => markClosedAction(org, id));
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
