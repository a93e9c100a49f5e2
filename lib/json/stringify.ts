import { isJsonNumber, numberText, RawJson } from "./value";

interface Style {
  indent: string;
  keys: (object: object) => string[];
  number: (value: number | RawJson) => string;
}

const COMPACT: Style = { indent: "", keys: Object.keys, number: numberText };
const PRETTY: Style = { ...COMPACT, indent: "  " };
const CANONICAL: Style = {
  indent: "",
  keys: (object) => Object.keys(object).sort(),
  number: (value) => canonicalNumber(numberText(value)),
};

/** Significant digits and an exponent: `0.10`, `0.1` and `1e-1` are one number, exactly. */
function canonicalNumber(text: string): string {
  const [mantissa = "", exponent = "0"] = text.toLowerCase().split("e");
  const [whole = "", fraction = ""] = mantissa.replace("-", "").split(".");
  const digits = whole + fraction;
  const first = digits.search(/[1-9]/);
  if (first === -1) return "0";
  // An exponent too long to add exactly stays as it was written.
  if (exponent.length > 15) return text;
  let end = digits.length;
  while (digits[end - 1] === "0") end -= 1;
  const sign = text.startsWith("-") ? "-" : "";
  return `${sign}${digits.slice(first, end)}e${Number(exponent) + whole.length - end}`;
}

function write(value: unknown, style: Style, margin: string): string {
  if (isJsonNumber(value)) return style.number(value);
  if (typeof value !== "object" || value === null || value instanceof Date) {
    return JSON.stringify(value ?? null);
  }
  const inner = margin + style.indent;
  let members = "";
  if (Array.isArray(value)) {
    for (const item of value) members += `${members && ","}${inner}${write(item, style, inner)}`;
    return members ? `[${members}${margin}]` : "[]";
  }
  const colon = style.indent ? ": " : ":";
  for (const key of style.keys(value)) {
    const item = (value as Record<string, unknown>)[key];
    if (item === undefined) continue;
    members += `${members && ","}${inner}${JSON.stringify(key)}${colon}${write(item, style, inner)}`;
  }
  return members ? `{${members}${margin}}` : "{}";
}

/** Like `JSON.stringify`, but numbers keep their digits. */
export function stringifyJson(value: unknown): string {
  return write(value, COMPACT, "");
}

export function prettyJson(value: unknown): string {
  return write(value, PRETTY, "\n");
}

/** The same text for equal values, whatever their key order or number spelling. */
export function canonicalJson(value: unknown): string {
  return write(value, CANONICAL, "");
}

/** Splices stored JSON into a reply without parsing it. */
export function rawOrAbsent(text: string | null | undefined): RawJson | undefined {
  return text == null ? undefined : new RawJson(text);
}
