import { useState } from "react";
import type { Question } from "@/lib/escalations/schema/questions";
import { useCommands } from "../commands/registry";
import { choiceAt, withOption } from "./draft";
import type { AnswerState } from "./use-answer";

export const MOST_DIGITS = 9;

export const questionId = (index: number): string => `question-${index}`;

/** Digits choose within one question at a time. Returns which one, and the way to change that. */
export function useQuestionKeys(
  questions: Question[],
  answer?: AnswerState,
): [number, (index: number) => void] {
  const [active, setActive] = useState(0);
  const { options = [], multiSelect } = questions[active] ?? {};
  const fieldset = (index: number) => document.getElementById(questionId(index));

  function moveTo(index: number): void {
    if (!questions[index]) return;
    setActive(index);
    fieldset(index)?.scrollIntoView({ block: "nearest" });
  }

  function choose(place: number): void {
    if (!answer) return;
    const isClearing = choiceAt(answer.draft, active).selected.includes(place);
    answer.update((draft) => ({
      choices: {
        ...draft.choices,
        [active]: withOption(choiceAt(draft, active), place, multiSelect),
      },
    }));
    if (!multiSelect && !isClearing) moveTo(active + 1);
  }

  const commands = [
    ...options.slice(0, MOST_DIGITS).map(({ label }, place) => {
      return { label, key: String(place + 1), keyOnly: true, run: () => choose(place) };
    }),
    {
      label: "Answer in your own words",
      key: "o",
      run: () => fieldset(active)?.querySelector("textarea")?.focus(),
    },
    { label: "Previous question", key: "[", keyOnly: true, run: () => moveTo(active - 1) },
    { label: "Next question", key: "]", keyOnly: true, run: () => moveTo(active + 1) },
  ];
  useCommands(answer && questions.length > 0 ? commands : []);
  return [active, setActive];
}
