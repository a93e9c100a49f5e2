import { decimalOf } from "./decimal";
import { isJsonNumber, numberText, RawJson } from "./value";

interface Style {
  indent: string;
  keys: (object: object) => string[];
  number: (value: number | RawJson) => string;
}

const PRETTY: Style = { indent: "  ", keys: Object.keys, number: numberText };
const CANONICAL: Style = {
  indent: "",
  keys: (object) => Object.keys(object).sort(),
  number: (value) => canonicalNumber(numberText(value)),
};

/** `0.10`, `0.1` and `1e-1` are one number, exactly. */
function canonicalNumber(text: string): string {
  const decimal = decimalOf(text);
  return decimal
    ? `${decimal.sign < 0 ? "-" : ""}0.${decimal.digits || 0}e${decimal.magnitude}`
    : text;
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

// Random and never written out, so that no one's text can pass for it.
const PLACEHOLDER = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Like `JSON.stringify`, but numbers keep their digits. */
export function stringifyJson(value: unknown): string {
  const raws: string[] = [];
  RawJson.setAside = (text) => {
    raws.push(text);
    return PLACEHOLDER;
  };
  try {
    const json = JSON.stringify(value ?? null);
    let next = 0;
    return raws.length > 0 ? json.replaceAll(`"${PLACEHOLDER}"`, () => raws[next++] ?? "") : json;
  } finally {
    RawJson.setAside = undefined;
  }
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
