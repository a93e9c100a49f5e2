"use client";

import { Layers } from "lucide-react";
import type { Precedent } from "@/lib/insights/precedent";
import { plural } from "@/lib/platform/text";
import { Kbd } from "../commands/kbd";
import { useCommands } from "../commands/registry";
import { Button } from "../ui/button";

interface Props {
  id: string;
  alike: Precedent["waitingAlike"];
  /** False while a selection in the list has the key. */
  hasKey: boolean;
  onAnswer: (ids: string[]) => void;
}

export function WaitingRepeats({ id, alike, hasKey, onAnswer }: Props) {
  const label = `Answer with ${plural(alike.length, "other")} like it`;
  const run = (): void => onAnswer([id, ...alike]);
  useCommands([{ label, key: hasKey ? "b" : undefined, run }]);
  return (
    <Button variant="quiet" small onClick={run} className="text-accent!">
      <Layers /> {label} {hasKey && <Kbd keys="b" />}
    </Button>
  );
}
