import type { AskedOption } from "@/lib/escalations/ask";
import type { ArgumentRow } from "@/lib/insights/draft-call";
import type { RuleDraft } from "@/lib/insights/draft-rule";
import { parseJson, parseStored } from "@/lib/platform/json/parse";
import { stringifyJson } from "@/lib/platform/json/stringify";
import type { Json } from "@/lib/platform/json/value";
import { EVERY_PATH } from "@/lib/standing-answers/call-paths";
import { parseAmount } from "@/lib/standing-answers/money";
import { findVariables, replaceWithPlaceholders } from "@/lib/standing-answers/wording";
import { orReason } from "../answer/edit";

export interface Wording {
  text: string;
  /** Whether the person has ticked it. */
  used: boolean;
  /** The places, among its ids and amounts, that the person lets vary. */
  varying: number[];
}

export interface ArgumentLine extends ArgumentRow {
  /** Whether customer.tier means /customer/tier. In a path from a real call, a dot is part of a name. */
  dotsNest?: boolean;
}

export interface FormState extends Omit<RuleDraft, "wordings" | "title" | "arguments"> {
  arguments: ArgumentLine[];
  wordings: Wording[];
  /** A wording that is typed and not yet added. It counts all the same. */
  newWording: string;
  title: Wording;
  /** Whether it keeps to the options of the escalation that it was drafted from. */
  keepsOptions: boolean;
  /** Whether arguments that have no line of their own may be anything. */
  freesOthers: boolean;
  sumPath: string;
  sumValue: string;
  /** The last day it applies, or empty. */
  until: string;
}

export type Update = (change: Partial<FormState>) => void;

export function stateOf(draft: RuleDraft): FormState {
  return {
    ...draft,
    wordings: draft.wordings.map((text, place) => ({
      text,
      used: place < draft.ticked,
      varying: [],
    })),
    title: { text: draft.title, used: !!draft.tool && draft.keepsTitle, varying: [] },
    keepsOptions: draft.knownOptions !== "[]",
    newWording: "",
    freesOthers: false,
    sumPath: "",
    sumValue: "",
    until: "",
  };
}

export function replaceAt<Item>(items: Item[], place: number, change: Partial<Item>): Item[] {
  return items.map((item, index) => (index === place ? { ...item, ...change } : item));
}

/** What is not JSON is text, so EUR needs no quotes. A list needs no brackets. */
function conditionValue(op: string, typed: string): Json {
  const parsed = orReason(() => parseJson(typed));
  if (op !== "in") return "value" in parsed ? parsed.value : typed.trim();
  if ("value" in parsed && Array.isArray(parsed.value)) return parsed.value;
  const listed = orReason(() => parseJson(`[${typed}]`));
  return "value" in listed
    ? listed.value
    : typed.split(",").map((item) => conditionValue("eq", item));
}

export function pointerOf({ path, dotsNest }: ArgumentLine): string {
  const typed = path.trim();
  const nested = dotsNest ? typed.replace(/\[(\d+)\]/g, "/$1").replaceAll(".", "/") : typed;
  return /^(\/|$)/.test(nested) ? nested : `/${nested}`;
}

export function listWordings({ wordings, newWording }: FormState): Wording[] {
  const text = newWording.trim();
  return text ? [...wordings, { text, used: true, varying: [] }] : wordings;
}

export function isCondition({ op }: { op: string }): boolean {
  return op !== "free" && op !== "absent";
}

function varyingTokens({ text, varying }: Wording) {
  return findVariables(text).filter((_token, place) => varying.includes(place));
}

function patternOf(wording: Wording): string {
  return replaceWithPlaceholders(wording.text, varyingTokens(wording));
}

/** The largest of the amounts that the person lets vary, if there are any. */
export function largestVaryingAmount({ type, wordings, title }: FormState): number | undefined {
  const inUse =
    type === "call"
      ? [title].filter(({ used }) => used)
      : [title, ...wordings.filter(({ used }) => used)];
  const amounts = inUse
    .flatMap(varyingTokens)
    .flatMap(({ role, text }) => (role === "amount" ? Number(parseAmount(text)) : []));
  return amounts.length > 0 ? Math.max(...amounts) : undefined;
}

function callDefinitionOf(state: FormState): object | string {
  const { tool, verdict, note, title, sumPath, sumValue } = state;
  if (!tool.trim() || !verdict) return "Name the tool, and choose what happens.";
  const where = state.arguments.filter(isCondition).map((line) => ({
    path: pointerOf(line),
    op: line.op,
    value: conditionValue(line.op, line.value),
    optional: line.optional || undefined,
  }));
  const answer = { verdict, note: note || undefined };
  // A refusal is not to be escaped by another title.
  if (verdict !== "approve") return { match: { tool, where }, answer };
  if (!sumPath !== !sumValue.trim())
    return "For a daily total, give both the argument and the limit.";
  const free = state.arguments.filter(({ op }) => op === "free").map(pointerOf);
  return {
    match: {
      tool,
      where,
      free: state.freesOthers ? [EVERY_PATH] : free,
      title: title.used ? patternOf(title) : undefined,
      maxAmount: maxAmountOf(state),
    },
    answer,
    repeatable: state.repeatable,
    perDay: state.perDay.trim() || undefined,
    sumPerDay: sumPath ? { path: sumPath, value: sumValue } : undefined,
  };
}

function maxAmountOf(state: FormState): string | number | undefined {
  return state.maxAmount.trim() || largestVaryingAmount(state);
}

/** An id or amount that may vary in the question may do so where an option's description repeats it. */
function knownOptionsOf({ knownOptions }: FormState, wordings: Wording[]): AskedOption[] {
  const varying = wordings.flatMap(varyingTokens);
  return parseStored<AskedOption[]>(knownOptions).map(({ description = "", ...option }) => {
    const repeated = findVariables(description).filter(({ text, role }) =>
      varying.some((token) => token.text === text && token.role === role),
    );
    return { ...option, description: replaceWithPlaceholders(description, repeated) || undefined };
  });
}

function questionDefinitionOf(state: FormState): object | string {
  const { selected, text, title, header } = state;
  const used = listWordings(state).filter((wording) => wording.used);
  if (used.length === 0) return "Give at least one wording.";
  if (selected.length === 0 && !text.trim()) return "Give the answer.";
  return {
    match: {
      question: used.map(patternOf),
      title: patternOf(title) || undefined,
      header: header.trim() || undefined,
      options: state.keepsOptions ? knownOptionsOf(state, [title, ...used]) : undefined,
      maxAmount: maxAmountOf(state),
    },
    answer: state.isReply ? { note: text } : { answers: [{ selected, text: text || undefined }] },
  };
}

function definitionOf(state: FormState): object | string {
  const { type, instruction } = state;
  if (type === "call") return callDefinitionOf(state);
  if (type === "question") return questionDefinitionOf(state);
  return instruction.trim() ? { instruction } : "Write the instruction.";
}

/** The request's body as JSON text, or what is still missing. */
export function bodyOf(state: FormState): { body: string } | { missing: string } {
  const definition = definitionOf(state);
  if (typeof definition === "string") return { missing: definition };
  const expiresAt = state.until ? new Date(`${state.until}T23:59:59.999`) : undefined;
  return {
    body: stringifyJson({
      ...definition,
      agent: state.agent || undefined,
      expiresAt,
      restrictedTo: state.restrictedTo,
    }),
  };
}
