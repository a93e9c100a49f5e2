function flawOfObject(value: object): string | undefined {
  const ownKeys = Reflect.ownKeys(value).length;
  if (Array.isArray(value)) {
    const isDense = ownKeys === value.length + 1 && !value.includes(undefined);
    return isDense ? undefined : "an array with gaps or named properties";
  }
  // By the depth of its prototype, since a test runner's sandbox has an Object of its own.
  const prototype = Object.getPrototypeOf(value);
  if (prototype && Object.getPrototypeOf(prototype)) {
    return `an instance of ${value.constructor?.name || "a class"}`;
  }
  return ownKeys === Object.keys(value).length ? undefined : "an object with hidden properties";
}

function flawOf(value: unknown): string | undefined {
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  return typeof value === "object" && value !== null ? flawOfObject(value) : undefined;
}

/**
 * What in the arguments JSON would drop, if anything. A Map is written as `{}`, so a person would
 * approve less than the tool gets. A value with `toJSON` is trusted to show itself.
 */
export function unshownIn(values: unknown): string | undefined {
  let found: string | undefined;
  JSON.stringify(values, function (this: Record<string, unknown>, key, shown: unknown) {
    const isInvalidDate = this[key] instanceof Date && shown === null;
    const flaw = isInvalidDate ? "an invalid Date" : flawOf(shown);
    if (flaw) found ??= `${key ? `"${key}"` : "The argument"} is ${flaw}`;
    return flaw || typeof shown === "bigint" ? null : shown;
  });
  return found;
}

export function requireShowable(values: unknown): void {
  const unshown = unshownIn(values);
  if (!unshown) return;
  throw new TypeError(
    `${unshown}, which JSON cannot show to a reviewer. Pass plain objects and arrays, or give it a toJSON method.`,
  );
}
