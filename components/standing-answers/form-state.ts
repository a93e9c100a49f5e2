import type { RuleDraft } from "@/lib/insights/draft-rule";
import { parseJson } from "@/lib/json/parse";
import { stringifyJson } from "@/lib/json/stringify";
import type { Json } from "@/lib/json/value";
import { withPlaceholders } from "@/lib/policy/wording";
import { orReason } from "../answer/edit";

export interface Wording {
  text: string;
  /** Whether the person has ticked it. */
  used: boolean;
  /** The places, among its ids, that the person lets vary. */
  anyIds: number[];
}

export interface FormState extends Omit<RuleDraft, "wordings"> {
  wordings: Wording[];
  /** The last day it applies, or empty. */
  until: string;
}

export type Update = (change: Partial<FormState>) => void;

export function stateOf(draft: RuleDraft): FormState {
  const wordings = draft.wordings.map((text, place) => ({ text, used: place === 0, anyIds: [] }));
  return { ...draft, wordings, until: "" };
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

export function conditionsOf({
  conditions,
}: FormState): { path: string; op: string; value: Json }[] {
  return conditions.map(({ path, op, value }) => ({
    path: /^(\/|$)/.test(path.trim()) ? path.trim() : `/${path.trim()}`,
    op,
    value: conditionValue(op, value),
  }));
}

function definitionOf(state: FormState): object | string {
  const { type, selected, text, tool, verdict, note, instruction } = state;
  if (type === "instruction")
    return instruction.trim() ? { instruction } : "Write the instruction.";
  if (type === "call") {
    if (!tool.trim() || !verdict) return "Name the tool, and choose what happens.";
    return {
      match: { tool, where: conditionsOf(state) },
      answer: { verdict, note: note || undefined },
    };
  }
  const used = state.wordings.filter((wording) => wording.used);
  if (used.length === 0) return "Give at least one wording.";
  if (selected.length === 0 && !text.trim()) return "Give the answer.";
  const question = used.map((wording) =>
    withPlaceholders(wording.text, (place) => wording.anyIds.includes(place)),
  );
  return {
    match: { question },
    answer: state.isReply ? { note: text } : { answers: [{ selected, text: text || undefined }] },
  };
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
