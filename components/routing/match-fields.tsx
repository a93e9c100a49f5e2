"use client";

import { GAPS, KINDS, URGENCIES } from "@/lib/escalations/vocabulary";
import type { Directory } from "@/lib/policy/directory";
import type { RouteMatch } from "@/lib/policy/routing/schema";
import { humanize } from "@/lib/text";
import { Field } from "../ui/form";
import { Toggles } from "../ui/toggles";

function labelled<Value extends string>(
  values: readonly Value[],
  label = humanize,
): { value: Value; label: string }[] {
  return values.map((value) => ({ value, label: label(value) }));
}

const listed = (text: string): string[] =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

export function MatchFields({
  match,
  directory,
  onChange,
}: {
  match: RouteMatch;
  directory: Directory;
  onChange: (match: RouteMatch) => void;
}) {
  const set = (change: Partial<RouteMatch>): void => onChange({ ...match, ...change });
  return (
    <div className="space-y-3">
      <Toggles
        legend="Agent"
        options={labelled(
          directory.agents.map(({ name }) => name),
          String,
        )}
        chosen={match.agents}
        onChange={(agents) => set({ agents })}
      />
      <Toggles
        legend="Kind"
        options={labelled(KINDS)}
        chosen={match.kinds}
        onChange={(kinds) => set({ kinds })}
      />
      <Toggles
        legend="Gap"
        options={labelled(GAPS)}
        chosen={match.gaps}
        onChange={(gaps) => set({ gaps })}
      />
      <Toggles
        legend="Urgency"
        options={labelled(URGENCIES)}
        chosen={match.urgencies}
        onChange={(urgencies) => set({ urgencies })}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label="Tools"
          name="tools"
          required={false}
          hint="Any of these, with commas between."
          defaultValue={match.tools.join(", ")}
          onChange={({ target }) => set({ tools: listed(target.value) })}
        />
        <Field
          label="Labels"
          name="labels"
          required={false}
          hint="All of these, as in team=payments, region=eu."
          defaultValue={match.labels.join(", ")}
          onChange={({ target }) => set({ labels: listed(target.value) })}
        />
      </div>
    </div>
  );
}
