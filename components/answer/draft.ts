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
  /** Of several answered at once: those ticked or unticked by hand. */
  ticks?: Record<string, boolean>;
}

export const EMPTY_DRAFT: Draft = { choices: {}, note: "", assumptionWrong: false, feedback: [] };

export const FEEDBACK_LABELS: Record<Feedback, string> = {
  could_have_acted: "Could have decided this itself",
  poor_context: "Poor context",
  misread_input: "Its account does not match the input",
};

export function choiceAt(draft: Draft, index: number): DraftChoice {
  return draft.choices[index] ?? { selected: [], text: "" };
}

export function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** The positions of the questions that still need an answer. */
export function unanswered(draft: Draft, { questions = [] }: Escalation): number[] {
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

/** The body of the answer. */
export function bodyOf(draft: Draft, escalation: Escalation, verdict: Verdict): object {
  const { note, assumptionWrong, feedback, edit, limit } = draft;
  return {
    verdict,
    answers: verdict === "answer" ? answersOf(draft, escalation) : undefined,
    arguments: verdict === "edit" && edit ? editedValue(edit) : undefined,
    limit: verdict === "resume" ? limit : undefined,
    note,
    assumptionWrong,
    feedback,
  };
}
