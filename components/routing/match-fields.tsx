"use client";

import { GAPS, KINDS, URGENCIES } from "@/lib/escalations/vocabulary";
import { humanize } from "@/lib/platform/text";
import type { RouteMatch } from "@/lib/routing/schema";
import type { Directory } from "@/lib/settings/directory";
import { ListField } from "../settings/list-field";
import { Toggles } from "../ui/toggles";

function labelled<Value extends string>(
  values: readonly Value[],
  label = humanize,
): { value: Value; label: string }[] {
  return values.map((value) => ({ value, label: label(value) }));
}

export function MatchFields({
  match,
  directory,
  update,
}: {
  match: RouteMatch;
  directory: Directory;
  update: (change: Partial<RouteMatch>) => void;
}) {
  return (
    <div className="space-y-3">
      <Toggles
        legend="Agent"
        options={labelled(
          directory.agents.map(({ name }) => name),
          String,
        )}
        chosen={match.agents}
        onChange={(agents) => update({ agents })}
      />
      <Toggles
        legend="Kind"
        options={labelled(KINDS)}
        chosen={match.kinds}
        onChange={(kinds) => update({ kinds })}
      />
      <Toggles
        legend="Gap"
        options={labelled(GAPS)}
        chosen={match.gaps}
        onChange={(gaps) => update({ gaps })}
      />
      <Toggles
        legend="Urgency"
        options={labelled(URGENCIES)}
        chosen={match.urgencies}
        onChange={(urgencies) => update({ urgencies })}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <ListField
          inline
          label="Tools"
          name="match.tools"
          hint="The call must use one of these tools. Separate them with commas."
          separator={/,/}
          items={match.tools}
          onChange={(tools) => update({ tools })}
        />
        <ListField
          inline
          label="Labels"
          name="match.labels"
          hint="The escalation must have all of these labels, as in team=payments, region=eu."
          separator={/,/}
          items={match.labels}
          onChange={(labels) => update({ labels })}
        />
      </div>
    </div>
  );
}
