import { type Options, stringify } from "csv-stringify/sync";
import { mapWithPauses } from "./pauses";
import { shorten } from "./text";

// Without the byte-order mark, Excel reads UTF-8 as its own code page.
const BYTE_ORDER_MARK = "\ufeff";

// Excel's cells hold 32,767 characters.
const LONGEST_CELL = 32_000;

// A spreadsheet may skip these, and find a formula behind them.
const UNSEEN_START = /^[\s\p{Cc}\p{Cf}]+/u;

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** The only words that a number, a time or an English date has in it. */
const WORD_IN_VALUE =
  /^([etz]|[ap]m?|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)$/i;

/** Quotes do not stop a spreadsheet from turning 007 into 7, or 3/4 into a day in March. */
function looksLikeValue(text: string): boolean {
  if (/^(true|false)\s*$/i.test(text)) return true;
  for (const [word] of text.matchAll(/\p{L}+/gu)) if (!WORD_IN_VALUE.test(word)) return false;
  return /\p{Nd}/u.test(text) && !UUID.test(text);
}

function keepAsText(given: string): string {
  const text = shorten(given.replace(UNSEEN_START, ""), LONGEST_CELL);
  return looksLikeValue(text) ? `'${text}` : text;
}

const OPTIONS: Options = {
  escape_formulas: true,
  record_delimiter: "windows",
  quoted_string: true,
  cast: { date: (date) => date.toISOString(), boolean: String, string: keepAsText },
};

/**
 * A file whose text a spreadsheet neither runs nor converts. It has its header even without lines.
 * A column such as `override.of` reads a nested field.
 */
export async function* writeCsv(
  columns: string[],
  pages: AsyncIterable<object[]> | Iterable<object[]>,
): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + stringify([columns], OPTIONS);
  const options = { ...OPTIONS, columns };
  for await (const lines of pages) {
    yield (await mapWithPauses(lines, (line) => stringify([line], options))).join("");
  }
}
