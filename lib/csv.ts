import { stringify } from "csv-stringify/sync";

// Without the byte-order mark, Excel reads UTF-8 as its own code page.
export const CSV_START = "\ufeff";

// A spreadsheet may skip these, and find a formula behind them.
const UNSEEN_START = /^[\s\p{Cc}\p{Cf}]+/u;

/** A cell that a spreadsheet would run as a formula stays text. */
export function toCsv(lines: object[], header: boolean): string {
  return stringify(lines, {
    header,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_string: true,
    cast: {
      date: (date) => date.toISOString(),
      boolean: String,
      string: (text) => text.replace(UNSEEN_START, ""),
    },
  });
}
