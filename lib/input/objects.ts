import { z } from "zod";
import { isJsonNumber, isJsonObject, type JsonObject, setKey } from "../json/value";
import { describe, warn } from "./parse";

interface ObjectOptions {
  /** Fields in which null is a value. Elsewhere it means absent. */
  keepNull?: readonly string[];
  /** The field that a bare value stands for, as a label does for an option. */
  shorthand?: string;
}

function spelling(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

function tidier(
  owner: string,
  shape: z.ZodRawShape,
  options: ObjectOptions & { keepUnknown?: boolean },
): (value: unknown) => unknown {
  const names = new Map(Object.keys(shape).map((name) => [spelling(name), name]));
  return (value) => {
    if (!isJsonObject(value)) {
      if (options.shorthand && value !== null && !Array.isArray(value)) {
        return { [options.shorthand]: value };
      }
      return isJsonNumber(value) ? 0 : value;
    }
    const tidy: JsonObject = {};
    for (const [sent, item] of Object.entries(value)) {
      const name = Object.hasOwn(shape, sent) ? sent : names.get(spelling(sent));
      if (name === undefined || (name !== sent && Object.hasOwn(value, name))) {
        if (options.keepUnknown) setKey(tidy, sent, item);
        else warn(`Ignored the unknown field ${describe(sent)} in ${owner}.`);
      } else if (item === null && !options.keepNull?.includes(name)) {
        warn(`Read null for ${name} in ${owner} as absent.`);
      } else {
        if (name !== sent) warn(`Read ${describe(sent)} in ${owner} as "${name}".`);
        tidy[name] = item;
      }
    }
    return tidy;
  };
}

/** For what models write: unknown fields earn a warning. */
export function lenientObject<Shape extends z.ZodRawShape>(
  owner: string,
  shape: Shape,
  options: ObjectOptions = {},
) {
  return z.preprocess(tidier(owner, shape, options), z.object(shape));
}

/** For requests whose reply has no warnings: an unknown field is refused, not silently lost. */
export function exactObject<Shape extends z.ZodRawShape>(
  shape: Shape,
  options: ObjectOptions = {},
) {
  const tidy = tidier("the request", shape, { ...options, keepUnknown: true });
  return z.preprocess(tidy, z.strictObject(shape));
}

/** `{name: value}`, in which a null value means that the name is absent. */
export function namedValues<Value extends z.ZodType>(value: Value, most: number) {
  const record = z.record(z.string().max(500), value);
  return z.preprocess((sent, context) => {
    if (!isJsonObject(sent)) return isJsonNumber(sent) ? 0 : sent;
    const entries = Object.entries(sent).filter(([, item]) => item !== null);
    if (entries.length > most) {
      const message = `Expected at most ${most} names, but got ${entries.length}.`;
      context.addIssue({ code: "custom", message });
    }
    return Object.fromEntries(entries);
  }, record);
}
