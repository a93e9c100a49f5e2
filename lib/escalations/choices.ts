import { invalid } from "../platform/errors";
import { describeValue } from "../platform/input/parse";
import { sameWords } from "../platform/text";
import type { Answer } from "./schema/escalation";
import type { Choice, Question } from "./schema/questions";

/** The option's own label. Case and spacing may differ while only one option fits. */
function findLabel(labels: string[], wanted: string, path: string): string {
  if (labels.includes(wanted)) return wanted;
  const [label, another] = labels.filter((candidate) => sameWords(candidate, wanted));
  if (label !== undefined && another === undefined) return label;
  if (labels.length === 0) throw invalid(path, "This question has no options. Use text.");
  const trouble = label === undefined ? "is not an option" : "fits more than one option";
  const options = labels.map(describeValue).join(", ");
  throw invalid(path, `${describeValue(wanted)} ${trouble}. The options are ${options}.`);
}

export function blankToNull(text: string | undefined): string | null {
  return text?.trim() ? text : null;
}

function valuesOf({ options = [] }: Question, selected: string[]): Answer["values"] {
  if (options.every(({ value }) => value === undefined)) return undefined;
  return selected.map((label) => {
    const value = options.find((option) => option.label === label)?.value;
    return value === undefined ? label : value;
  });
}

export function resolveChoice(question: Question, choice: Choice, path: string): Answer {
  if (choice.question !== undefined && !sameWords(choice.question, question.question)) {
    throw invalid(`${path}.question`, "Another question is in this place. Answer them in order.");
  }
  const labels = question.options?.map(({ label }) => label) ?? [];
  const wanted = choice.selected?.map((label) => findLabel(labels, label, `${path}.selected`));
  const selected = [...new Set(wanted)];
  if (selected.length > 1 && !question.multiSelect) {
    throw invalid(`${path}.selected`, `Expected one option, but got ${selected.length}.`);
  }
  const values = valuesOf(question, selected);
  return { question: question.question, selected, values, text: blankToNull(choice.text) };
}

export function isEmptyChoice(choice: { selected?: string[]; text?: string | null }): boolean {
  return !choice.selected?.length && !choice.text?.trim();
}
