"use client";

import { BellOff, CircleAlert } from "lucide-react";
import { useCounts } from "../live/queries";
import { OrgLink } from "../ui/org-link";

// The counts carry channel health only for admins.

export function FailingChannels() {
  const failing = useCounts().channels?.failing ?? [];
  if (failing.length === 0) return null;
  return (
    <p
      role="status"
      className="wrap-anywhere border-b bg-danger-wash px-3 py-1.5 text-center text-danger"
    >
      <CircleAlert className="me-1.5 inline size-4 align-text-bottom" />
      Messages to {failing.slice(0, 3).join(", ")}
      {failing.length > 3 && " and others"} are failing.{" "}
      <OrgLink path="settings/channels" className="underline">
        See why
      </OrgLink>
    </p>
  );
}

export function NoChannels() {
  if (useCounts().channels?.any !== false) return null;
  return (
    <p className="flex gap-2 border-t bg-inset px-4 py-2 text-soft text-xs">
      <BellOff className="mt-0.5 size-3.5 shrink-0" />
      <span>
        No one outside the console is notified of escalations.{" "}
        <OrgLink path="settings/channels" className="link whitespace-nowrap">
          Add a channel
        </OrgLink>
      </span>
    </p>
  );
}
