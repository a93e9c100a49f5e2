import { ANY_MARKER } from "../evidence/markers";
import { dayOf } from "../platform/clock";
import { compareNumbers } from "../platform/json/decimal";
import { canonicalJson, stringifyJson } from "../platform/json/stringify";
import {
  isJsonNumber,
  isJsonObject,
  type Json,
  numberText,
  type RawJson,
} from "../platform/json/value";
import { humanize } from "../platform/text";
import {
  type CallValues,
  CONTEXT_PATH,
  childPath,
  isContextPath,
  isWithin,
  valueAt,
} from "./call-paths";
import type { Condition } from "./conditions";

const FEW_VALUES = 5;
const MOST_PATHS = 40;
const MOST_PINNED_CHARACTERS = 4000;
const LEAST_PER_DAY = 10;
const OUTLIER_FACTOR = 10;

const ID_NAME = /(^| )(id|uuid|order|ticket|invoice|reference|ref)( number)?$/;
const PROSE_NAME = /(^| )(reason|note|description|comment|summary|memo|message|subject|title)$/;
const PAYMENT_NAME =
  /^(?!.*(price|fee|cost))(.* )?(amount|total|sum|cents|refund|credit|discount)( |$)/;
// What is run, and where money or data goes, is never freed by default, however much it varies.
const RUN_NAME =
  /(^| )(command|cmd|script|code|sql|query|statement|expression|program|prompt|input)s?( |$)/;
const TARGET_NAME =
  /(^| )(path|file|url|host|server|database|account|iban|wallet|to|recipient|destination)s?( |$)/;
const ID = /^#?[\w-]{1,100}$/;

export interface PastCall extends CallValues {
  at: Date;
}

export interface Bounds {
  where: Condition[];
  free: string[];
  /** Paths with masked values, which a rule must not quote. They are in neither list above. */
  hidden: string[];
  perDay: number;
  repeatable: boolean;
}

interface Options {
  /** Conditions that stand already. Their paths get no others. */
  kept?: Condition[];
  /** The one call that the rule is for. The others only widen its amounts, and show what varies. */
  example?: CallValues;
  /** The most calls in one day, where those given are only the latest. */
  busiestDay?: number;
}

type Treatment = "free" | "hidden" | "range" | "pin";

function addPaths(paths: Set<string>, value: Json, path: string, depth: number): void {
  if (!isJsonObject(value) || depth === 0) return void paths.add(path);
  const names = Object.keys(value).slice(0, MOST_PATHS + 1);
  if (names.length === 0 && path !== "") paths.add(path);
  for (const name of names) addPaths(paths, value[name] as Json, childPath(path, name), depth - 1);
}

/** Every argument and part of the context that these calls have. Too many count as one. */
export function listPaths(calls: CallValues[]): string[] {
  const [inArguments, inContext] = [new Set<string>(), new Set<string>()];
  for (const call of calls) {
    if (inArguments.size <= MOST_PATHS) addPaths(inArguments, call.arguments, "", 3);
    for (const name of Object.keys(call.context ?? {}))
      inContext.add(childPath(CONTEXT_PATH, name));
  }
  const own = [...inArguments];
  const isUnwieldy =
    own.length > MOST_PATHS || own.some((path) => isContextPath(path) || isHidden(path));
  const outermost = own.filter((path) => !own.some((one) => one !== path && isWithin(path, one)));
  return [
    ...(isUnwieldy ? [""] : outermost),
    ...(inContext.size > MOST_PATHS / 4 ? [CONTEXT_PATH] : inContext),
  ];
}

function isHidden(value: Json): boolean {
  return (typeof value === "string" ? value : stringifyJson(value)).search(ANY_MARKER) !== -1;
}

function valuesAt(calls: CallValues[], path: string): Json[] {
  return calls.map((call) => valueAt(call, path)).filter((value) => value !== undefined);
}

/** The commonest first. */
function distinctValues(values: Json[]): Json[] {
  const counts = new Map<string, { value: Json; count: number }>();
  for (const value of values) {
    // A text can be a whole file, which is slow to write out as JSON.
    const key = typeof value === "string" ? `"${value}` : canonicalJson(value);
    counts.set(key, { value, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  return [...counts.values()].sort((a, b) => b.count - a.count).map(({ value }) => value);
}

function nameOf(path: string): string {
  return humanize(path.slice(path.lastIndexOf("/") + 1)).toLowerCase();
}

export const isPaymentPath = (path: string): boolean => PAYMENT_NAME.test(nameOf(path));
export const isRunPath = (path: string): boolean => RUN_NAME.test(nameOf(path));

/** Prose that only says why, and is not itself what the call sends. */
export function isExplanation(path: string): boolean {
  return /(^| )(reason|note|description|memo)$/.test(nameOf(path));
}

export function isProsePath(path: string): boolean {
  return !isContextPath(path) && PROSE_NAME.test(nameOf(path));
}

/** A random code now and then has no digit. Values that mostly have none are names. */
function areIds(values: Json[]): boolean {
  const codes = values.filter((value) => !isJsonNumber(value));
  if (!codes.every((code) => typeof code === "string" && ID.test(code))) return false;
  return codes.filter((code) => !/\d/.test(String(code))).length <= values.length / 4;
}

function chooseTreatment(path: string, values: Json[]): Treatment {
  const name = nameOf(path);
  const distinct = distinctValues(values).length;
  const texts = values.filter((value) => typeof value === "string");
  const isText = texts.length === values.length;
  const isSteady = values.length >= 3 && distinct <= Math.min(FEW_VALUES, values.length / 2);
  const varies = distinct > FEW_VALUES && distinct > values.length / 2;
  const isNamedId = ID_NAME.test(name) && areIds(values);
  const isTarget = TARGET_NAME.test(name) || RUN_NAME.test(name);
  if (!isContextPath(path) && !isTarget) {
    if (isNamedId && !isSteady) return "free";
    if (isText && PROSE_NAME.test(name) && (varies || texts.some((text) => text.includes(" "))))
      return "free";
  }
  if (values.some(isHidden)) return "hidden";
  const isQuantity = values.every(isJsonNumber) && !isNamedId && !isTarget;
  return isQuantity ? "range" : "pin";
}

/** In order, without any that is ten times the median: one freak must not set a limit. */
export function withoutOutliers<Value extends number | RawJson>(values: Value[]): Value[] {
  const size = (value: Value): number => Math.abs(Number(numberText(value)));
  const sizes = values.map(size).filter((one) => one > 0);
  const median = sizes.sort((a, b) => a - b)[Math.floor((sizes.length - 1) / 2)] ?? 0;
  return values.filter((value) => size(value) <= OUTLIER_FACTOR * median).sort(byValue);
}

function byValue(left: number | RawJson, right: number | RawJson): number {
  return compareNumbers(numberText(left), numberText(right));
}

function pinTo(path: string, values: Json[]): Condition {
  let characters = 0;
  const pinned: Json[] = [];
  for (const value of distinctValues(values)) {
    characters += stringifyJson(value).length;
    if (pinned.length > 0 && characters > MOST_PINNED_CHARACTERS) break;
    pinned.push(value);
  }
  return pinned.length === 1
    ? { path, op: "eq", value: pinned[0] as Json }
    : { path, op: "in", value: pinned };
}

function rangeOf(path: string, values: Json[], own: Json[]): Condition[] {
  const usual = [...withoutOutliers(values.filter(isJsonNumber)), ...own.filter(isJsonNumber)];
  const [least = 0, most = 0] = [usual.sort(byValue)[0], usual.at(-1)];
  if (byValue(least, most) === 0) return [{ path, op: "eq", value: most }];
  const upper: Condition = { path, op: "lte", value: most };
  return byValue(least, 0) < 0 ? [{ path, op: "gte", value: least }, upper] : [upper];
}

function countBusiestDay(calls: PastCall[]): number {
  const counts = new Map<string, number>();
  for (const { at } of calls) counts.set(dayOf(at), (counts.get(dayOf(at)) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}

/** A call that names an order or a ticket is never meant to be made twice. */
function isOftenRepeated(calls: PastCall[], paths: string[]): boolean {
  if (calls.length === 0 || paths.some((path) => ID_NAME.test(nameOf(path)))) return false;
  const firsts = new Set(
    calls.map((call) => canonicalJson([dayOf(call.at), call.arguments, call.context ?? {}])),
  );
  return firsts.size <= 0.75 * calls.length;
}

/**
 * The bounds of a rule that approves calls like these, which are masked and of one tool. Ids and
 * prose are free, quantities go up to the usual most, and all else is pinned to the values seen.
 */
export function proposeBounds(calls: PastCall[], options: Options = {}): Bounds {
  const { kept = [], example } = options;
  const allPaths = listPaths(example ? [example] : calls);
  const treatments = allPaths
    .filter((path) => !kept.some((one) => isWithin(path, one.path)))
    .map((path) => ({ path, treatment: chooseTreatment(path, valuesAt(calls, path)) }));
  const pathsTo = (wanted: Treatment): string[] =>
    treatments.flatMap(({ path, treatment }) => (treatment === wanted ? path : []));
  const pinsOf = (call: CallValues): string =>
    canonicalJson(pathsTo("pin").map((path) => valuesAt([call], path)));
  const alike = example ? calls.filter((call) => pinsOf(call) === pinsOf(example)) : calls;

  const where = treatments.flatMap(({ path, treatment }) => {
    if (treatment !== "pin" && treatment !== "range") return [];
    const values = valuesAt(alike, path);
    const own = valuesAt(example ? [example] : [], path);
    const conditions = treatment === "pin" ? [pinTo(path, values)] : rangeOf(path, values, own);
    const isOptional = values.length < alike.length;
    return conditions.map((one) => (isOptional ? { ...one, optional: true } : one));
  });
  const busiestDay = options.busiestDay ?? countBusiestDay(alike);
  return {
    where: [...kept, ...where],
    free: pathsTo("free"),
    hidden: pathsTo("hidden"),
    perDay: Math.max(LEAST_PER_DAY, Math.ceil((2 * busiestDay) / 10) * 10),
    repeatable: isOftenRepeated(alike, allPaths),
  };
}
