"use client";

import { type inferParserType, parseAsInteger, parseAsString } from "nuqs";
import { plural } from "@/lib/platform/text";
import { AgentOptions } from "../agents/agent-options";

export const SCOPE = {
  agent: parseAsString,
  days: parseAsInteger.withDefault(30),
  /** Dates in the viewer's calendar, both included. They take the place of `days`. */
  from: parseAsString,
  to: parseAsString,
};

export type DashboardScope = inferParserType<typeof SCOPE>;

const PRESET_DAYS = [1, 7, 30, 90, 365];
const MOST_DAYS = 3650;

const limitDays = (days: number): number => Math.min(Math.max(days, 1), MOST_DAYS);

function nameRange(days: number): string {
  if (days === 1) return "Today";
  return days === 365 ? "Last 12 months" : `Last ${plural(days, "day")}`;
}

/** The start of a day in the viewer's time zone: today, or the given date, moved by some days. */
function dayStart(shift: number, date?: string | null): Date {
  const parsed = new Date(`${date}T12:00`);
  const day = Number.isNaN(parsed.getTime()) ? new Date() : parsed;
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() + shift);
}

// Sweden writes dates as a date field wants them.
const asField = (date: Date): string => date.toLocaleDateString("sv");

export function metricsQueryOf({ agent, days, from, to }: DashboardScope): URLSearchParams {
  return new URLSearchParams({
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    from: (from ? dayStart(0, from) : dayStart(1 - limitDays(days))).toISOString(),
    ...(to && { to: dayStart(1, to).toISOString() }),
    ...(agent && { agent }),
  });
}

export function isBackwards({ from, to }: DashboardScope): boolean {
  return !!from && !!to && dayStart(0, from) > dayStart(0, to);
}

export function ScopeControls({
  scope,
  onChange,
}: {
  scope: DashboardScope;
  onChange: (change: Partial<DashboardScope>) => void;
}) {
  const days = limitDays(scope.days);
  // An address may name any number of days.
  const choices = [...new Set([...PRESET_DAYS, days])].sort((left, right) => left - right);
  function choose(value: string): void {
    if (value) onChange({ days: Number(value), from: null, to: null });
    else onChange({ from: asField(dayStart(1 - days)), to: asField(dayStart(0)) });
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
        value={scope.from ? "" : days}
        onChange={({ target }) => choose(target.value)}
        className="control w-auto"
      >
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {nameRange(choice)}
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
      {isBackwards(scope) && (
        <p role="alert" className="text-danger text-xs">
          The last day must not be before the first day.
        </p>
      )}
    </>
  );
}
