"use client";

import clsx from "clsx";
import { Search } from "lucide-react";
import { useRef } from "react";
import { FLAGS, KINDS, URGENCIES } from "@/lib/escalations/vocabulary";
import { humanize } from "@/lib/platform/text";
import { keyOf } from "../commands/keys";
import { useCommands } from "../commands/registry";
import { useCounts } from "../live/queries";
import { OrgLink } from "../ui/org-link";
import { AssignmentTabs } from "./assignment-tabs";
import { FilterChips } from "./filter-chips";
import type { Filters, ListScope } from "./filters";

interface ChoiceProps<Value> {
  name: string;
  value: Value | null;
  options: readonly Value[];
  label?: (value: Value) => string;
  onChange: (value: Value | null) => void;
}

function Choice<Value extends string>({
  name,
  value,
  options,
  label = humanize,
  onChange,
}: ChoiceProps<Value>) {
  return (
    <select
      aria-label={humanize(name)}
      value={value ?? ""}
      onChange={({ target }) => onChange((target.value || null) as Value | null)}
      className={clsx(
        "h-7 pointer-coarse:h-9 min-w-0 flex-auto basis-14 truncate rounded-md border ps-1.5 pe-4.5 text-xs",
        value ? "border-accent bg-accent-wash text-accent" : "bg-canvas text-soft",
      )}
    >
      <option value="">{value ? `Any ${name}` : humanize(name)}</option>
      {options.map((option) => (
        <option key={option} value={option}>
          {label(option)}
        </option>
      ))}
    </select>
  );
}

interface Props {
  scope: ListScope;
  filters: Filters;
  onChange: (change: Partial<Filters>) => void;
}

export function FilterBar({ scope, filters, onChange }: Props) {
  const agents = useCounts().agents.map(({ name }) => name);
  const search = useRef<HTMLInputElement>(null);
  useCommands([{ label: "Search this list", key: "/", run: () => search.current?.select() }]);
  const kinds = KINDS.filter((kind) => kind !== "record" || scope.view !== "inbox");
  return (
    <search className="flex flex-col gap-2 border-b px-4 py-2.5">
      {scope.view === "inbox" && !scope.agent && (
        <AssignmentTabs filters={filters} onChange={onChange} />
      )}
      <div className="relative">
        <Search className="pointer-events-none absolute inset-y-0 start-2.5 my-auto size-3.5 text-soft" />
        <input
          type="search"
          ref={search}
          dir="auto"
          aria-label="Search this list"
          placeholder="Search titles, answers, tools, keys, runs"
          onKeyDown={({ nativeEvent, currentTarget }) =>
            keyOf(nativeEvent) === "Enter" && currentTarget.blur()
          }
          maxLength={200}
          value={filters.q ?? ""}
          onChange={({ target }) => onChange({ q: target.value || null })}
          className="control block border-line bg-canvas ps-8"
        />
      </div>
      <div className="flex gap-1">
        {!scope.agent && (
          <Choice
            name="agent"
            value={filters.agent}
            options={agents}
            label={String}
            onChange={(agent) => onChange({ agent })}
          />
        )}
        <Choice
          name="kind"
          value={filters.kind}
          options={kinds}
          onChange={(kind) => onChange({ kind })}
        />
        <Choice
          name="urgency"
          value={filters.urgency}
          options={URGENCIES}
          onChange={(urgency) => onChange({ urgency })}
        />
        <Choice
          name="flag"
          value={filters.flag}
          options={FLAGS}
          onChange={(flag) => onChange({ flag })}
        />
      </div>
      {filters.q && scope.view !== "all" && (
        <OrgLink
          path={`escalations?${new URLSearchParams({ q: filters.q })}`}
          className="link w-fit text-xs"
        >
          Search everything, open or closed
        </OrgLink>
      )}
      <FilterChips filters={filters} onChange={onChange} />
    </search>
  );
}
