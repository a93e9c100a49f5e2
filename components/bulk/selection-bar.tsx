import { X } from "lucide-react";
import { MOST_AT_ONCE } from "@/lib/escalations/vocabulary";
import { Kbd } from "../commands/kbd";
import { Button, IconButton } from "../ui/button";
import type { Selection } from "./use-selection";

interface Props {
  selection: Selection;
  listed: string[];
  /** Whether the list goes on beyond what is loaded. */
  hasMore: boolean;
  onAnswer: () => void;
}

export function SelectionBar({ selection: { ids, set }, listed, hasMore, onAnswer }: Props) {
  if (ids.length === 0) return null;
  const most = Math.min(listed.length, MOST_AT_ONCE);
  const isPartial = hasMore || listed.length > MOST_AT_ONCE;
  return (
    <section
      aria-label="Selection"
      className="flex flex-wrap items-center gap-1 border-t bg-panel p-2"
    >
      <IconButton icon={X} label="Clear the selection" onClick={() => set([])} />
      <p aria-live="polite" className="whitespace-nowrap font-medium tabular-nums">
        {ids.length} selected
      </p>
      {ids.length < most && (
        <Button variant="quiet" small onClick={() => set([...new Set([...ids, ...listed])])}>
          {isPartial ? `First ${most}` : "All"}
        </Button>
      )}
      <Button variant="primary" className="ms-auto" onClick={onAnswer}>
        Answer together <Kbd keys="b" />
      </Button>
      {isPartial && ids.length >= most && (
        <p className="w-full px-2 text-soft text-xs">
          The list has more escalations, which are not selected. You can answer up to {MOST_AT_ONCE}{" "}
          at once.
        </p>
      )}
    </section>
  );
}
