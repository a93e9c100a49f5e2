"use client";

import { useState } from "react";
import { shorten } from "@/lib/platform/text";
import { Kbd } from "../commands/kbd";
import { useCommands } from "../commands/registry";
import type { Review } from "../review/use-review";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Passage } from "../value/passage";

function listChanges({ timeline }: Review): string[] {
  return timeline.flatMap(({ event, actorName, isOwn, detail }) => {
    const { note = "", edited } = (detail ?? {}) as { note?: string; edited?: boolean };
    if (isOwn) return [];
    if (event === "noted") return `${actorName} left a note: ${shorten(note, 300)}`;
    if (event !== "first_approval") return [];
    return edited ? `${actorName} changed the call.` : `${actorName} gave a first approval.`;
  });
}

export interface Unread {
  changes: string[];
  markRead: () => void;
}

/** What colleagues have added since this person opened the item. No verdict is offered until they have read it. */
export function useUnreadChanges(review: Review): Unread {
  const all = listChanges(review);
  const current = { version: review.escalation.version, count: all.length };
  const [read, setRead] = useState(current);
  return {
    changes: current.version === read.version ? [] : all.slice(read.count),
    markRead: () => setRead(current),
  };
}

export function UnreadChanges({ changes, markRead }: Unread) {
  useCommands([{ label: "I have read this", key: "v", run: markRead }]);
  return (
    <Notice tone="caution" role="alert">
      <p className="font-medium">
        This escalation changed while you had it open. Your draft is kept.
      </p>
      <Passage text={changes.slice(-3).join("\n")} />
      <Button small onClick={markRead}>
        I have read this <Kbd keys="v" />
      </Button>
    </Notice>
  );
}
