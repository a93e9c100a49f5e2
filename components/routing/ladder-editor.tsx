"use client";

import { X } from "lucide-react";
import type { LadderStep } from "@/lib/routing/schema";
import type { Directory } from "@/lib/settings/directory";
import { useWorkspace } from "../shell/workspace";
import { replaceAt } from "../standing-answers/form-state";
import { Button, IconButton } from "../ui/button";
import { FieldNote } from "../ui/form";
import { type Destination, DestinationSelect } from "./destinations";

interface Props {
  ladder: LadderStep[];
  directory: Directory;
  hint: string;
  onChange: (ladder: LadderStep[]) => void;
}

export function LadderEditor({ ladder, directory, hint, onChange }: Props) {
  const { person } = useWorkspace();
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">Ladder</legend>
      <p className="text-soft text-xs">
        When an escalation passes its target, its assignee is reminded. The escalation then moves up
        these steps, one at a time, until it closes. {hint}
      </p>
      {[...ladder.entries()].map(([place, step]) => (
        <div key={place}>
          <div className="flex items-center gap-2">
            <input
              type="number"
              name={`ladder[${place}].afterMinutes`}
              step="any"
              aria-label={`Minutes before step ${place + 1}`}
              value={step.afterMinutes || ""}
              onChange={({ target }) =>
                onChange(replaceAt(ladder, place, { afterMinutes: Number(target.value) }))
              }
              className="control w-20 shrink-0"
            />
            <span className="shrink-0 text-soft">min later, to</span>
            <DestinationSelect<Destination>
              label={`Step ${place + 1}`}
              directory={directory}
              value={step}
              withChannels
              onChange={(to) => onChange(replaceAt<LadderStep>(ladder, place, to ?? {}))}
            />
            <IconButton
              icon={X}
              label={`Remove step ${place + 1}`}
              onClick={() => onChange(ladder.toSpliced(place, 1))}
            />
          </div>
          <FieldNote name={`ladder[${place}]`} />
        </div>
      ))}
      <Button
        small
        onClick={() => onChange([...ladder, { type: "user", id: person.id, afterMinutes: 15 }])}
      >
        Add a step
      </Button>
    </fieldset>
  );
}
