"use client";

import { useCounts } from "../live/queries";
import { Button } from "../ui/button";
import type { Filters } from "./filters";

const TABS = [
  [null, "All"],
  ["me", "Mine"],
  ["my_teams", "My teams'"],
  ["nobody", "Unassigned"],
] as const;

export function AssignmentTabs({
  filters: { assigned: value, ...others },
  onChange,
}: {
  filters: Filters;
  onChange: (change: Partial<Filters>) => void;
}) {
  const { inbox, assigned: counts } = useCounts();
  // The counts are of the whole inbox.
  const isFiltered = Object.values(others).some(Boolean);
  return (
    <div className="-mx-1.5 flex gap-0.5">
      {TABS.map(([assigned, label]) => (
        <Button
          key={label}
          variant="quiet"
          small
          aria-pressed={value === assigned}
          onClick={() => onChange({ assigned })}
        >
          {label}{" "}
          <span hidden={isFiltered} className="font-normal tabular-nums">
            {(assigned ? counts[assigned] : inbox).toLocaleString("en")}
          </span>
        </Button>
      ))}
    </div>
  );
}
