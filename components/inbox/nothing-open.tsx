"use client";

import { MousePointerClick } from "lucide-react";
import { Kbd } from "../commands/kbd";
import { useOverlay } from "../commands/keyboard";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";

/** `onStart` is absent while the list is empty, which says so itself. */
export function NothingOpen({ onStart }: { onStart?: () => void }) {
  const open = useOverlay();
  if (!onStart) return null;
  return (
    <EmptyState
      icon={MousePointerClick}
      title="Nothing open"
      text="Choose an escalation from the list."
    >
      <div className="flex gap-2">
        <Button onClick={onStart}>
          Open the first <Kbd keys="j" />
        </Button>
        <Button variant="quiet" className="pointer-coarse:hidden" onClick={() => open("keys")}>
          All keys <Kbd keys="?" />
        </Button>
      </div>
    </EmptyState>
  );
}
