/** JSON text written out as it is: a number that JavaScript would alter, or a stored document. */
export class RawJson {
  /** While `stringifyJson` runs: takes the text, and returns what holds its place. */
  static setAside?: (text: string) => string;

  constructor(readonly text: string) {}

  toJSON(): string | RawJson {
    return RawJson.setAside?.(this.text) ?? this;
  }
}

export type Json = null | boolean | number | string | RawJson | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
export type JsonPath = readonly (string | number)[];

export function isJsonObject(value: unknown): value is JsonObject {
  if (typeof value !== "object" || value === null) return false;
  return !Array.isArray(value) && !(value instanceof RawJson);
}

export function isJsonNumber(value: unknown): value is number | RawJson {
  return typeof value === "number" || value instanceof RawJson;
}

export function numberText(value: number | RawJson): string {
  return value instanceof RawJson ? value.text : String(value);
}

/** Plain assignment to `__proto__` would set the prototype and lose the value. */
export function setKey(object: JsonObject, key: string, value: Json): void {
  if (key === "__proto__") {
    const attributes = { enumerable: true, writable: true, configurable: true };
    Object.defineProperty(object, key, { value, ...attributes });
  } else {
    object[key] = value;
  }
}

export function childAt(value: Json | undefined, key: string | number): Json | undefined {
  if (Array.isArray(value)) return value[Number(key)];
  return isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/** `questions[0].options`, as errors and warnings name a field. */
export function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`))
    .join("")
    .replace(/^\./, "");
}

export function parsePointer(pointer: string): string[] {
  const parts = pointer.split("/").slice(1);
  return parts.map((part) => part.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function formatPointer(path: readonly string[]): string {
  return path.map((part) => `/${part.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}
