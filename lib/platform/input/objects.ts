import { z } from "zod";
import { isJsonNumber, isJsonObject, type Json, type JsonObject, setKey } from "../json/value";
import { addInputWarning, describeValue } from "./parse";
import { attachUnknownFields, setUnknownFieldsAside, type UnknownField } from "./unknown-fields";

interface ObjectOptions {
  /** Fields in which null is a value. Elsewhere it means absent. */
  keepNull?: readonly string[];
  /** The field that a bare value stands for, as a label does for an option. */
  shorthand?: string;
  /** Other names that a field is read under, where it is not sent under its own. */
  synonyms?: Record<string, readonly string[]>;
  /** For names that callers also use for things of their own: any other value is an unknown field. */
  readIf?: Record<string, (value: Json) => boolean>;
}

function spelling(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

function tidier(
  owner: string,
  shape: z.ZodRawShape,
  { keepNull, shorthand, synonyms, readIf }: ObjectOptions,
  handleUnknown: (fields: UnknownField[], tidy: JsonObject) => void,
): (value: unknown) => unknown {
  const names = new Map(
    Object.keys(shape).flatMap((name) =>
      [name, ...(synonyms?.[name] ?? [])].map((other) => [spelling(other), name] as const),
    ),
  );
  return (value) => {
    const isBare = !isJsonObject(value) && value !== null && !Array.isArray(value);
    const object = shorthand && isBare ? { [shorthand]: value } : value;
    if (!isJsonObject(object)) return isJsonNumber(object) ? 0 : object;
    const tidy: JsonObject = {};
    const unknown: UnknownField[] = [];
    for (const [sent, item] of Object.entries(object)) {
      const name = Object.hasOwn(shape, sent) ? sent : names.get(spelling(sent));
      const isTaken = name !== sent && name && (object[name] != null || name in tidy);
      const isOther =
        readIf && item !== null && Object.hasOwn(readIf, sent) && !readIf[sent]?.(item);
      if (name === undefined || isTaken || isOther) {
        unknown.push([sent, item]);
      } else if (item === null && !keepNull?.includes(name)) {
        addInputWarning(`Read null for ${name} in ${owner} as absent.`);
      } else {
        if (name !== sent) addInputWarning(`Read ${describeValue(sent)} in ${owner} as "${name}".`);
        tidy[name] = item;
      }
    }
    handleUnknown(unknown, tidy);
    return tidy;
  };
}

/** For another program's messages: unknown fields earn a warning, and are dropped. */
export function lenientObject<Shape extends z.ZodRawShape>(
  owner: string,
  shape: Shape,
  options: ObjectOptions = {},
) {
  const tidy = tidier(owner, shape, options, (fields) => {
    for (const [name] of fields)
      addInputWarning(`Ignored the unknown field ${describeValue(name)} in ${owner}.`);
  });
  return z.preprocess(tidy, z.object(shape));
}

/** For what a person will review: unknown fields are kept for `collectUnknownFields`. */
export function openObject<Shape extends z.ZodRawShape>(
  owner: string,
  shape: Shape,
  options: ObjectOptions = {},
) {
  const tidy = tidier(owner, shape, options, (fields) => {
    const filled = fields.filter(([, value]) => value !== null && value !== undefined);
    for (const [name] of filled) {
      addInputWarning(
        `The field ${describeValue(name)} in ${owner} is unknown. It is shown as it came.`,
      );
    }
    setUnknownFieldsAside(filled);
  });
  return z.preprocess(tidy, z.object(shape)).check(({ value }) => attachUnknownFields(value));
}

/** For requests whose reply has no warnings: an unknown field is refused, not silently lost. */
export function exactObject<Shape extends z.ZodRawShape>(
  shape: Shape,
  options: ObjectOptions = {},
) {
  const tidy = tidier("the request", shape, options, (fields, object) => {
    for (const [name, value] of fields) setKey(object, name, value);
  });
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
