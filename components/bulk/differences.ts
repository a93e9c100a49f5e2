import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Question } from "@/lib/escalations/schema/questions";
import { stringifyJson } from "@/lib/json/stringify";
import { isJsonNumber, isJsonObject, type Json, numberText } from "@/lib/json/value";
import { shorten } from "@/lib/text";

/** One thing that the escalations say, with each one's value in their order. */
export interface Aspect {
  name: string;
  /** Part of what is decided, and so never cut short. The rest is evidence. */
  isAsk: boolean;
  values: (Json | undefined)[];
}

type Facts = [id: string, name: string, value: unknown][];

function askOf({ kind, title, questions = [], action, alert, twoPerson }: Escalation): Facts {
  const values = action?.arguments;
  const named = isJsonObject(values) ? Object.entries(values) : [["arguments", values] as const];
  return [
    ["title", "Title", kind === "blocker" || kind === "alert" ? title : undefined],
    ...questions.flatMap(({ question, options }, index): Facts => {
      const number = questions.length > 1 ? ` ${index + 1}` : "";
      const offered = options?.map(({ label, description }) =>
        description ? `${label}: ${description}` : label,
      );
      return [
        [`question ${index}`, `Question${number}`, question],
        [`options ${index}`, `Options${number}`, offered?.join(" / ")],
      ];
    }),
    ["tool", "Tool", action?.tool],
    ...named.map(([name, value]): Facts[number] => [`argument ${name}`, name, value]),
    ["details", "Details", alert?.details],
    ["first", "First approval", twoPerson?.first?.by],
  ];
}

function evidenceOf({
  agent,
  urgency,
  goal,
  trigger,
  summary,
  suggestion,
  preconditions,
}: Escalation): Facts {
  return [
    ["agent", "Agent", agent],
    ["urgency", "Urgency", urgency],
    ["trigger", "Input", trigger?.content],
    ["goal", "Goal", goal],
    ["summary", "Its account", summary],
    ["advice", "It advises", suggestion?.verdict === "reject" ? "rejecting" : undefined],
    ["assumption", "Assuming", suggestion?.assumption],
    ["preconditions", "Must still be true", preconditions?.join(" ")],
  ];
}

function aspectsIn(facts: Facts[], isAsk: boolean): Aspect[] {
  const aspects = new Map<string, Aspect>();
  for (const [place, own] of facts.entries()) {
    for (const [id, name, value] of own.filter((fact) => fact[2] !== undefined)) {
      const aspect = aspects.get(id) ?? { name, isAsk, values: facts.map(() => undefined) };
      aspects.set(id, aspect);
      aspect.values[place] = value as Json;
    }
  }
  return [...aspects.values()];
}

const ODD_SHARE = 0.2;
const ODD_FACTOR = 5;
const EXCERPT = { length: 240, lead: 60 };

const textOf = (value?: Json): string => (typeof value === "string" ? value : stringifyJson(value));

/** In rising order, if all of its values are numbers. */
function numbersOf({ values }: Aspect): number[] | undefined {
  if (!values.every(isJsonNumber)) return undefined;
  return values.map((value) => Number(numberText(value))).sort((left, right) => left - right);
}

export function rangeOf(aspect: Aspect): string | undefined {
  const numbers = numbersOf(aspect);
  return numbers?.every((number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER)
    ? `${numbers[0]} to ${numbers.at(-1)}`
    : undefined;
}

/** A number far above the middle one, or a value unlike the one that nearly all have. */
export function isOdd(aspect: Aspect, row: number): boolean {
  const numbers = numbersOf(aspect);
  const middle = numbers?.[(numbers.length - 1) >> 1];
  if (middle && middle > 0 && Number(textOf(aspect.values[row])) >= ODD_FACTOR * middle)
    return true;
  if (!aspect.isAsk) return false;
  const texts = aspect.values.map(textOf);
  const usual = texts.toSorted()[texts.length >> 1];
  return (
    texts[row] !== usual &&
    texts.filter((text) => text !== usual).length <= ODD_SHARE * texts.length
  );
}

/** Long evidence from just before where it parts from another's, so that no two look falsely alike. */
export function excerptOf({ values }: Aspect, row: number): string {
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

function isShared({ values }: Aspect): boolean {
  return (
    new Set(values.map((value) => (value === undefined ? "" : stringifyJson(value)))).size === 1
  );
}

export function compare(escalations: Escalation[]): Record<"shared" | "differing", Aspect[]> {
  const aspects = [
    ...aspectsIn(escalations.map(askOf), true),
    ...aspectsIn(escalations.map(evidenceOf), false),
  ];
  return {
    shared: aspects.filter(isShared),
    differing: aspects.filter((aspect) => !isShared(aspect)),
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
        : `Your answer to each one's question${index > 0 ? ` ${index + 1}` : ""}`,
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
    kind === "approval" && action ? stringifyJson([action.tool, action.arguments]) : [],
  );
  return calls.length - new Set(calls).size;
}
