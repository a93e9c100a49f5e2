import { asPercent, type Format, roundAsShown } from "./format";

export interface PeriodChange {
  direction: "up" | "down" | "none";
  /** Such as "Up 12". */
  words: string;
}

/** Rates differ by percentage points: 10% to 15% is not "up 5%". */
function formatSize(size: number, format: Format): string {
  if (format !== asPercent) return format(size);
  return asPercent(size).replace("%", asPercent(size) === "1%" ? " point" : " points");
}

/** Null unless both periods have a value. */
export function describeChange(
  value: number | null,
  before: number | null,
  format: Format,
): PeriodChange | null {
  if (value === null || before === null) return null;
  if (format(value) === format(before)) return { direction: "none", words: "No change" };
  // So that the three figures on a tile add up.
  const shown = roundAsShown(value, format) - roundAsShown(before, format);
  const size = formatSize(Math.abs(shown || value - before), format);
  return value > before
    ? { direction: "up", words: `Up ${size}` }
    : { direction: "down", words: `Down ${size}` };
}
