import type { Metrics, Point } from "@/lib/insights/metrics/schema";
import { formatDuration } from "@/lib/platform/text";

const NO_DATA = "No data";

export type Format = (value: number | null) => string;

export const asCount: Format = (count) => count?.toLocaleString("en") ?? NO_DATA;

/** Never rounds to none or all what is not. */
export const asPercent: Format = (rate) => {
  if (rate === null) return NO_DATA;
  if (rate > 0 && rate < 0.001) return "<0.1%";
  return rate > 0.999 && rate < 1 ? ">99.9%" : `${Number((rate * 100).toFixed(1))}%`;
};

const UNITS = [
  { from: 2 * 86_400, length: 86_400, finer: 3600 },
  { from: 3600, length: 3600, finer: 60 },
  { from: 60, length: 60, finer: 1 },
];

/** In two units, since "1 h" against "1 h" would hide a near doubling. */
export const asDuration: Format = (seconds) => {
  if (seconds === null) return NO_DATA;
  const unit = UNITS.find(({ from }) => seconds >= from);
  const parts =
    unit && seconds % unit.length >= unit.finer ? [seconds, seconds % unit.length] : [seconds];
  return parts.map((part) => formatDuration(part * 1000)).join(" ");
};

/** The value without the digits that its format leaves out. */
export function roundAsShown(value: number, format: Format): number {
  if (format === asPercent) return Number((value * 100).toFixed(1)) / 100;
  const finer = (format === asDuration && UNITS.find(({ from }) => value >= from)?.finer) || 1;
  return value - (value % finer);
}

const STEP_FORMATS: Record<Metrics["step"], Intl.DateTimeFormatOptions> = {
  hour: { weekday: "short", hour: "numeric" },
  day: { month: "short", day: "numeric" },
  week: { month: "short", day: "numeric" },
  month: { month: "short", year: "numeric" },
  year: { year: "numeric" },
};

export function labelOf({ from }: Point, step: Metrics["step"]): string {
  return new Date(from).toLocaleString(undefined, STEP_FORMATS[step]);
}
