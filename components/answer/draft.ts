import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Feedback } from "@/lib/escalations/vocabulary";
import type { Verdict } from "@/lib/generated/prisma/enums";
import { type Edit, editedValue } from "./edit";

export interface DraftChoice {
  /** Positions, not labels, which read differently while hidden values are revealed. */
  selected: number[];
  text: string;
}

export interface Draft {
  /** By the question's position. */
  choices: Record<number, DraftChoice>;
  note: string;
  assumptionWrong: boolean;
  feedback: Feedback[];
  edit?: Edit;
  /** The new limit, as typed, while one is being raised. */
  limit?: string;
  /** A note for colleagues, while one is being written. It is never part of the answer. */
  privateNote?: string;
  /** Of several answered at once: the version of each that was ticked by hand, or 0 if unticked. */
  ticks?: Record<string, number>;
  /** Of several answered at once: the labels that the positions in `choices` stand for. */
  offered?: string[][];
}

export const EMPTY_DRAFT: Draft = { choices: {}, note: "", assumptionWrong: false, feedback: [] };

export const FEEDBACK_LABELS: Record<Feedback, string> = {
  could_have_acted: "Could have decided this itself",
  poor_context: "Poor context",
  misread_input: "The agent misread the input",
};

export function choiceAt(draft: Draft, index: number): DraftChoice {
  return draft.choices[index] ?? { selected: [], text: "" };
}

export function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** Choosing the chosen option again clears it, which leaves one's own words as the answer. */
export function withOption(choice: DraftChoice, place: number, multiSelect?: boolean): DraftChoice {
  const kept = multiSelect ? choice.selected : choice.selected.filter((one) => one === place);
  return { ...choice, selected: toggled(kept, place) };
}

/** The positions of the questions that still need an answer. */
export function findUnanswered(draft: Draft, { questions = [] }: Escalation): number[] {
  return [...questions.keys()].filter((index) => {
    const { selected, text } = choiceAt(draft, index);
    return selected.length === 0 && text.trim() === "";
  });
}

/** Fills in the suggestion, and overwrites nothing that the reviewer wrote. */
export function withGuess(draft: Draft, { suggestion, questions }: Escalation): Partial<Draft> {
  const guesses = suggestion?.answers ?? [];
  if (!questions) return { note: draft.note || (guesses[0]?.text ?? ""), assumptionWrong: false };
  const choices = { ...draft.choices };
  for (const [index, guess] of guesses.entries()) {
    const own = choiceAt(draft, index);
    const labels = questions[index]?.options?.map(({ label }) => label) ?? [];
    const selected = (guess.selected ?? [])
      .map((label) => labels.indexOf(label))
      .filter((place) => place >= 0);
    choices[index] = {
      selected: selected.length > 0 ? selected : own.selected,
      text: own.text || (guess.text ?? ""),
    };
  }
  return { choices, assumptionWrong: false };
}

export function answersOf(
  draft: Draft,
  { questions }: Escalation,
): { selected: string[]; text: string }[] | undefined {
  return questions?.map(({ options = [] }, index) => {
    const { selected, text } = choiceAt(draft, index);
    return {
      selected: options
        .filter((_option, place) => selected.includes(place))
        .map(({ label }) => label),
      text,
    };
  });
}

/** Everything that was typed for the agent. A return has only a note to carry it. */
export function joinTypedWords({ choices, note }: Draft): string {
  const texts = [...Object.values(choices).map(({ text }) => text), note];
  return texts.filter((text) => text.trim()).join("\n\n");
}

/** Whether it holds any part of an answer. */
export function hasAnswer(draft: Draft): boolean {
  const hasChoice = Object.values(draft.choices).some(({ selected }) => selected.length > 0);
  return hasChoice || !!draft.edit || draft.assumptionWrong || joinTypedWords(draft) !== "";
}

/** The body of the answer. */
export function bodyOf(draft: Draft, escalation: Escalation, verdict: Verdict): object {
  const { note, assumptionWrong, feedback, edit, limit } = draft;
  return {
    verdict,
    answers: verdict === "answer" ? answersOf(draft, escalation) : undefined,
    arguments: verdict === "edit" && edit ? editedValue(edit) : undefined,
    limit: verdict === "resume" ? limit : undefined,
    note: verdict === "return" ? joinTypedWords(draft) : note,
    assumptionWrong,
    feedback,
  };
}
