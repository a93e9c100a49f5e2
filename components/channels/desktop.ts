import { useQuery } from "@tanstack/react-query";
import { useEffect, useSyncExternalStore } from "react";
import type { Page } from "@/lib/escalations/schema/escalation";
import { spellOutInProse } from "@/lib/platform/invisibles";
import { plural } from "@/lib/platform/text";
import type { Item } from "../inbox/use-list";
import { readJson } from "../live/queries";
import { useWorkspace } from "../shell/workspace";

const SWITCH = "holdpoint.desktop";
const MOST_REMEMBERED = 500;
const MOST_ALONE = 3;

export const canNotify = (): boolean =>
  "Notification" in globalThis && Notification.permission !== "denied";

function onSwitch(listener: () => void): () => void {
  addEventListener("storage", listener);
  return () => removeEventListener("storage", listener);
}

/** On as soon as the browser allows it, unless it was turned off here. */
export function useDesktopOn(): boolean {
  const isOn = (): boolean =>
    canNotify() && Notification.permission === "granted" && localStorage.getItem(SWITCH) !== "off";
  return useSyncExternalStore(onSwitch, isOn, () => false);
}

export async function setDesktopOn(on: boolean): Promise<void> {
  if (on) await Notification.requestPermission();
  localStorage.setItem(SWITCH, on ? "on" : "off");
  dispatchEvent(new Event("storage"));
}

/** Shared by all tabs, so that each item is announced once. What waited at the first look is not news. */
function takeUnseen(key: string, items: Item[]): Item[] {
  const seen = localStorage.getItem(key)?.split(" ");
  const unseen = items.filter(({ id }) => !seen?.includes(id));
  localStorage.setItem(
    key,
    [...unseen.map(({ id }) => id), ...(seen ?? [])].slice(0, MOST_REMEMBERED).join(" "),
  );
  return seen ? unseen : [];
}

function show(title: string, body: string, tag: string, path: string): void {
  try {
    new Notification(title, { body, tag }).onclick = () => {
      focus();
      location.assign(path);
    };
  } catch {
    // Phones allow notifications only from a service worker.
  }
}

/** Announces what is new and for this member, while they are looking at something else. */
export function useDesktopNotifications(): void {
  const { org, person, may } = useWorkspace();
  const enabled = useDesktopOn() && may("operator");
  const path = "escalations?status=pending&assigned=for_me&test=false";
  const { data } = useQuery({
    queryKey: [org, path],
    queryFn: () => readJson<Page<Item>>(org, path),
    enabled,
  });
  useEffect(() => {
    const unseen = data ? takeUnseen(`${SWITCH}.${person.id}.${org}`, data.items) : [];
    if (document.hasFocus()) return;
    const isBurst = unseen.length > MOST_ALONE;
    const alone = isBurst
      ? unseen.filter(({ urgency }) => urgency === "high").slice(0, MOST_ALONE)
      : unseen;
    for (const { id, agentName, title, urgency } of alone) {
      // One tag for an agent, so that a storm replaces its own notification.
      show(
        `${urgency === "high" ? "Urgent: " : ""}${agentName}`,
        spellOutInProse(title),
        urgency === "high" ? id : agentName,
        `/${org}/escalations/${id}`,
      );
    }
    if (isBurst)
      show(
        plural(unseen.length, "new escalation"),
        "Open the inbox to answer them.",
        org,
        `/${org}/inbox`,
      );
  }, [data, org, person.id]);
}
