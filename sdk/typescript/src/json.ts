import { randomUUID } from "node:crypto";

// Node 20 cannot read or write a number's own text. So such numbers cross JSON.parse and
// JSON.stringify as strings, under a mark that no data can guess.
const MARK = randomUUID();
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/;
const ONLY_NUMBER = new RegExp(`^${NUMBER.source}$`);
const STRING_OR_NUMBER = new RegExp(`"[^"\\\\]*(?:\\\\.[^"\\\\]*)*"|${NUMBER.source}`, "g");
const MARKED = new RegExp(`"${MARK}([^"]+)"`, "g");

/** A number with exactly these digits, such as `0.10`. */
export class ExactNumber {
  constructor(readonly text: string) {
    if (!ONLY_NUMBER.test(text)) throw new TypeError(`"${text}" is not a JSON number.`);
  }

  toString(): string {
    return this.text;
  }

  /** Other encoders get the digits as a string, since a number would lose them. */
  toJSON(): string {
    return this.text;
  }
}

function significantDigits(text: string): string {
  return text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
}

function numberFrom(text: string, keepSpelling: boolean): number | bigint | ExactNumber {
  const number = Number(text);
  if (/^-?\d+$/.test(text) && !Number.isSafeInteger(number)) return BigInt(text);
  const written = String(number);
  if (written === text) return number;
  const isSameValue = significantDigits(written) === significantDigits(text);
  return isSameValue && !keepSpelling ? number : new ExactNumber(text);
}

/**
 * Like `JSON.parse`, but never rounds: a large integer is a bigint, and a long decimal an
 * `ExactNumber`. With `keepSpelling`, so is `0.10`.
 */
export function parseJson(text: string, keepSpelling = false): unknown {
  // First as it is, since marking could make malformed text valid.
  const plain = JSON.parse(text);
  const marked = text.replace(STRING_OR_NUMBER, (token) => {
    const isPlain = token.startsWith('"') || typeof numberFrom(token, keepSpelling) === "number";
    return isPlain ? token : `"${MARK}${token}"`;
  });
  if (marked === text) return plain;
  return JSON.parse(marked, (_key, value) =>
    typeof value === "string" && value.startsWith(MARK)
      ? numberFrom(value.slice(MARK.length), keepSpelling)
      : value,
  );
}

/** Like `JSON.stringify`, but writes a bigint or an `ExactNumber` as a number. */
export function stringifyJson(value: unknown): string {
  const text = JSON.stringify(value, function (this: Record<string, unknown>, key, converted) {
    const item = this[key];
    if (typeof item === "bigint" || item instanceof ExactNumber) return `${MARK}${item}`;
    if (typeof item === "number" && !Number.isFinite(item)) {
      throw new TypeError(`"${key}" is ${item}, which JSON cannot hold.`);
    }
    return converted;
  });
  return (text ?? "null").replace(MARKED, "$1");
}

/** The value as it would come back from the console. */
export function asReceived(value: unknown): unknown {
  return parseJson(stringifyJson(value));
}

/** One text for values that differ only in the order of keys. Long numbers are rounded. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(JSON.parse(stringifyJson(value)), (_key, item) =>
    typeof item === "object" && item !== null && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}
