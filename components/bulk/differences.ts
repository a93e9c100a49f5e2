import type { ComparedEscalation } from "@/lib/answering/bulk";
import { type AskedOption, isInsideEvidence } from "@/lib/escalations/ask";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Question } from "@/lib/escalations/schema/questions";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { isJsonNumber, isJsonObject, type Json } from "@/lib/platform/json/value";
import { shorten } from "@/lib/platform/text";
import { guessesOf } from "../review/suggestion-card";
import { nameOfField } from "../review/unknown-fields";

/** One thing that the escalations say, with each one's value in their order. */
export interface ComparedField {
  name: string;
  /** Part of what is decided, and so never cut short. The rest is evidence. */
  isAsk: boolean;
  values: (Json | undefined)[];
}

type Facts = [id: string, name: string, value: unknown][];

function describeOption({ label, description, preview, value }: AskedOption): string {
  const details = [description, preview, value !== undefined && `gives ${stringifyJson(value)}`];
  return [label, details.filter(Boolean).join(", ")].filter(Boolean).join(": ");
}

function factsOfAsk({ ask, escalation }: ComparedEscalation<Escalation>): Facts {
  const { kind, title, questions = [], action, alert, unknownFields = {} } = ask;
  const values = action?.arguments;
  const named = isJsonObject(values) ? Object.entries(values) : [["arguments", values] as const];
  const listed = (group: string, entries: (readonly [string, unknown])[]): Facts =>
    entries.map(([name, value]) => [`${group} ${name}`, name, value]);
  return [
    ["title", "Title", kind === "alert" ? escalation.title : title],
    ...questions.flatMap(({ question, header, multiSelect, options }, index): Facts => {
      const number = questions.length > 1 ? ` ${index + 1}` : "";
      return [
        [`header ${index}`, `Topic${number}`, header],
        [`question ${index}`, `Question${number}`, question],
        [`options ${index}`, `Options${number}`, options?.map(describeOption).join(" / ")],
        [`several ${index}`, `Takes several${number}`, multiSelect],
      ];
    }),
    ["tool", "Tool", action?.tool],
    ...listed("context", Object.entries(action?.context ?? {})),
    ...listed("argument", named),
    ...listed(
      "unknown",
      Object.entries(unknownFields).map(([pointer, value]) => [nameOfField(pointer), value]),
    ),
    ["check", "Check", alert && `${alert.type}: ${alert.subject}`],
    ["details", "Details", escalation.alert?.details],
    ["first", "First approval", escalation.twoPerson?.first?.by],
  ];
}

function evidenceOf(escalation: Escalation): Facts {
  const { agent, urgency, goal, trigger, summary, suggestion, preconditions } = escalation;
  const { key, run, labels = {}, attempts, links, test, validFor, unknownFields = {} } = escalation;
  const { assumption, evidence, confidence, ...guess } = suggestion ?? {};
  const unknown = Object.entries(unknownFields).filter(([pointer]) => isInsideEvidence(pointer));
  return [
    ["agent", "Agent", agent],
    ["test", "A test", test || undefined],
    ["urgency", "Urgency", urgency],
    ["key", "Key", key],
    ["run", "Run", run && [run.id, run.step].filter(Boolean).join(", step ")],
    ...Object.entries(labels).map(([name, value]): Facts[number] => [`label ${name}`, name, value]),
    ["source", "Input from", trigger?.source],
    ["trigger", "Input", trigger?.content],
    ["goal", "Goal", goal],
    ["summary", "Its account", summary],
    ["attempts", "Attempts", attempts],
    ["guess", "It suggests", guessesOf(guess, escalation).join("; ") || undefined],
    ["evidence", "Because", evidence],
    ["assumption", "Assuming", assumption],
    ["confidence", "Confidence", confidence],
    ["preconditions", "Must still be true", preconditions?.join(" ")],
    ["validFor", "Valid for, in seconds", validFor],
    ["links", "Links", links?.map(({ url }) => url).join(" ")],
    ...unknown.map(([pointer, value]): Facts[number] => [pointer, nameOfField(pointer), value]),
  ];
}

function aspectsIn(facts: Facts[], isAsk: boolean): ComparedField[] {
  const aspects = new Map<string, ComparedField>();
  for (const [place, own] of facts.entries()) {
    for (const [id, name, value] of own.filter((fact) => fact[2] !== undefined)) {
      const aspect = aspects.get(id) ?? { name, isAsk, values: facts.map(() => undefined) };
      aspects.set(id, aspect);
      aspect.values[place] = value as Json;
    }
  }
  return [...aspects.values()];
}

const ODD_SHARE = 0.25;
const FEWEST_COMPARED_EXACTLY = 5;
const ODD_FACTOR = 5;
const NUMBER_OR_HEX = /\d[\da-f.,]*|\b[a-f]{1,6}\d[\da-f]*/gi;
const EXCERPT = { length: 240, lead: 60 };

const textOf = (value?: Json): string => (typeof value === "string" ? value : stringifyJson(value));

/** In rising order, if all of its values are numbers. An amount often comes as text, such as "40.00". */
function numbersOf({ values }: ComparedField): number[] | undefined {
  const isNumber = (value?: Json): boolean =>
    isJsonNumber(value) || (typeof value === "string" && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value));
  if (!values.every(isNumber)) return undefined;
  return values.map((value) => Number(textOf(value))).sort((left, right) => left - right);
}

export function rangeOf(aspect: ComparedField): string | undefined {
  const numbers = numbersOf(aspect);
  return numbers?.every((number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER)
    ? `${numbers[0]} to ${numbers.at(-1)}`
    : undefined;
}

/** Those unlike the text that all but a few have. */
function findRare(texts: string[]): boolean[] {
  const usual = texts.toSorted()[texts.length >> 1];
  const rare = texts.map((text) => text !== usual);
  const few = texts.length < 3 ? 0 : Math.max(1, ODD_SHARE * texts.length);
  return rare.filter(Boolean).length <= few ? rare : rare.map(() => false);
}

/** For each row: a number far above the middle one, or other words than nearly all have, ids apart. */
function findOdd(aspect: ComparedField): boolean[] {
  const numbers = numbersOf(aspect);
  const middle = numbers?.[(numbers.length - 1) >> 1] ?? 0;
  const texts = aspect.values.map(textOf);
  const inWords = findRare(texts.map((text) => text.replace(NUMBER_OR_HEX, "#")));
  const exactly = aspect.isAsk && texts.length >= FEWEST_COMPARED_EXACTLY ? findRare(texts) : [];
  return texts.map(
    (text, row) =>
      (middle > 0 && Number(text) >= ODD_FACTOR * middle) || !!inWords[row] || !!exactly[row],
  );
}

/** Long evidence from just before where it parts from another's, so that no two look falsely alike. */
export function excerptOf({ values }: ComparedField, row: number): string {
  const own = textOf(values[row]);
  if (own.length <= EXCERPT.length) return own;
  const others = values.map(textOf).filter((text) => text !== own);
  const sharedWith = (other: string): number => {
    let length = 0;
    while (length < own.length && own[length] === other[length]) length += 1;
    return length;
  };
  const start = Math.max(0, Math.max(0, ...others.map(sharedWith)) - EXCERPT.lead);
  return (start > 0 ? "…" : "") + shorten(own.slice(start), EXCERPT.length);
}

function isShared({ values }: ComparedField): boolean {
  return (
    new Set(values.map((value) => (value === undefined ? "" : stringifyJson(value)))).size === 1
  );
}

export interface ComparedRow {
  item: ComparedEscalation<Escalation>;
  /** Its place among each aspect's values. */
  row: number;
  /** For each differing aspect, whether it stands out there. */
  odd: boolean[];
}

export interface Differences {
  shared: ComparedField[];
  differing: ComparedField[];
  /** Those with a warning come first, and then those that stand out. */
  rows: ComparedRow[];
}

export function findDifferences(items: ComparedEscalation<Escalation>[]): Differences {
  const aspects = [
    ...aspectsIn(items.map(factsOfAsk), true),
    ...aspectsIn(
      items.map(({ escalation }) => evidenceOf(escalation)),
      false,
    ),
  ];
  const differing = aspects.filter((aspect) => !isShared(aspect));
  const oddities = differing.map(findOdd);
  const rows = items.map((item, row) => ({ item, row, odd: oddities.map((odd) => !!odd[row]) }));
  const weigh = ({ item, odd }: ComparedRow): number =>
    2 * Math.sign(item.warnings.length) + Number(odd.includes(true));
  return {
    shared: aspects.filter(isShared),
    differing,
    rows: rows.sort((left, right) => weigh(right) - weigh(left)),
  };
}

/** Escalations can share an answer only if this is the same for all. */
export function shapeOf({ kind, questions = [] }: Escalation): string {
  return kind === "question" || kind === "blocker" ? `${kind} ${questions.length}` : kind;
}

/** The questions as they can be put to all at once: with only the options that each of them offers. */
export function sharedQuestions([first, ...others]: Escalation[]): Question[] | undefined {
  return first?.questions?.map(({ question, multiSelect, options }, index) => {
    const peers = others.map(({ questions }) => questions?.[index]);
    const isSame = peers.every((peer) => peer?.question === question);
    return {
      question: isSame
        ? question
        : `Your answer to each escalation's question${index > 0 ? ` ${index + 1}` : ""}`,
      multiSelect: multiSelect && peers.every((peer) => peer?.multiSelect),
      options: options
        ?.filter(({ label }) =>
          peers.every((peer) => peer?.options?.some((one) => one.label === label)),
        )
        .map(({ label }) => ({ label })),
    };
  });
}

/** How many calls are, argument for argument, the same as an earlier one among them. */
export function countTwins(escalations: Escalation[]): number {
  const calls = escalations.flatMap(({ kind, action }) =>
    kind === "approval" && action
      ? stringifyJson([action.tool, action.arguments, action.context])
      : [],
  );
  return calls.length - new Set(calls).size;
}
