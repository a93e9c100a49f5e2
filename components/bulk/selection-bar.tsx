import { X } from "lucide-react";
import { Kbd } from "../commands/kbd";
import { Button, IconButton } from "../ui/button";
import type { Selection } from "./use-selection";

interface Props {
  selection: Selection;
  listed: string[];
  onAnswer: () => void;
}

export function SelectionBar({ selection: { ids, set }, listed, onAnswer }: Props) {
  if (ids.length === 0) return null;
  return (
    <section aria-label="Selection" className="flex items-center gap-1 border-t bg-panel p-2">
      <IconButton icon={X} label="Clear the selection" onClick={() => set([])} />
      <p aria-live="polite" className="whitespace-nowrap font-medium tabular-nums">
        {ids.length} selected
      </p>
      {ids.length < listed.length && (
        <Button variant="quiet" small onClick={() => set([...new Set([...ids, ...listed])])}>
          All
        </Button>
      )}
      <Button variant="primary" className="ms-auto" onClick={onAnswer}>
        Answer together <Kbd keys="b" />
      </Button>
    </section>
  );
}
