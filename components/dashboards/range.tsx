"use client";

import { type inferParserType, parseAsInteger, parseAsString } from "nuqs";
import { AgentOptions } from "../agents/agent-options";

export const SCOPE = {
  agent: parseAsString,
  days: parseAsInteger.withDefault(30),
  /** Dates in the viewer's calendar, both included. They take the place of `days`. */
  from: parseAsString,
  to: parseAsString,
};

export type Scope = inferParserType<typeof SCOPE>;

const PRESETS = {
  1: "Today",
  7: "Last 7 days",
  30: "Last 30 days",
  90: "Last 90 days",
  365: "Last 12 months",
};

/** The start of a day in the viewer's time zone: today, or the given date, moved by some days. */
function dayStart(shift: number, date?: string | null): Date {
  const parsed = new Date(`${date}T12:00`);
  const day = Number.isNaN(parsed.getTime()) ? new Date() : parsed;
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() + shift);
}

// Sweden writes dates as a date field wants them.
const asField = (date: Date): string => date.toLocaleDateString("sv");

export function metricsQueryOf({ agent, days, from, to }: Scope): URLSearchParams {
  return new URLSearchParams({
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    from: (from
      ? dayStart(0, from)
      : dayStart(1 - Math.min(Math.max(days, 1), 3650))
    ).toISOString(),
    ...(to && { to: dayStart(1, to).toISOString() }),
    ...(agent && { agent }),
  });
}

export function ScopeControls({
  scope,
  onChange,
}: {
  scope: Scope;
  onChange: (change: Partial<Scope>) => void;
}) {
  function choose(value: string): void {
    if (value) onChange({ days: Number(value), from: null, to: null });
    else onChange({ from: asField(dayStart(1 - scope.days)), to: asField(dayStart(0)) });
  }
  return (
    <>
      <select
        aria-label="Agent"
        value={scope.agent ?? ""}
        onChange={({ target }) => onChange({ agent: target.value || null })}
        className="control w-auto max-w-48"
      >
        <AgentOptions />
      </select>
      <select
        aria-label="Range"
        value={scope.from ? "" : scope.days}
        onChange={({ target }) => choose(target.value)}
        className="control w-auto"
      >
        {Object.entries(PRESETS).map(([days, label]) => (
          <option key={days} value={days}>
            {label}
          </option>
        ))}
        <option value="">Choose dates</option>
      </select>
      {scope.from &&
        (["from", "to"] as const).map((end) => (
          <input
            key={end}
            type="date"
            aria-label={end === "from" ? "First day" : "Last day"}
            defaultValue={scope[end] ?? ""}
            onChange={({ target }) => target.value >= "1971" && onChange({ [end]: target.value })}
            className="control w-auto"
          />
        ))}
    </>
  );
}
