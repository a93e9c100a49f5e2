"use client";

import { URGENCIES } from "@/lib/escalations/vocabulary";
import type { ActionResult } from "@/lib/platform/action-result";
import type { Seen } from "@/lib/platform/input/rebase";
import type { Targets } from "@/lib/settings/thresholds";
import { Field } from "../ui/form";
import { SettingsForm } from "./settings-form";
import { formatNumbers, parseNumbers, useDraft } from "./use-draft";

const MINUTE = 60;
const LABELS = {
  high: "High urgency, minutes",
  normal: "Normal urgency, minutes",
  low: "Low urgency, minutes",
};

interface Props {
  own: Partial<Targets>;
  /** What a field left blank goes back to. */
  inherited: Targets;
  save: (change: object, seen: Seen) => Promise<ActionResult<unknown>>;
}

export function TargetsForm({ own, inherited, save }: Props) {
  const draft = useDraft(formatNumbers(URGENCIES, own, MINUTE));
  return (
    <SettingsForm
      draft={draft}
      needs="manager"
      labels={LABELS}
      save={(edits) => save({ targets: parseNumbers(edits, MINUTE) }, { targets: own })}
    >
      <div className="grid gap-3 sm:grid-cols-3">
        {URGENCIES.map((urgency) => (
          <Field
            key={urgency}
            label={LABELS[urgency]}
            name={`targets.${urgency}`}
            type="number"
            step="any"
            unitSize={MINUTE}
            required={false}
            {...draft.bind(urgency)}
            placeholder={String(inherited[urgency] / MINUTE)}
          />
        ))}
      </div>
    </SettingsForm>
  );
}
