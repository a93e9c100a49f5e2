import type { Question } from "@/lib/escalations/schema/questions";
import type { Draft } from "../answer/draft";
import { type DraftState, useDraft } from "../answer/use-draft";

/** A draft holds positions, and the options on offer change with the items. Choices follow their labels. */
function moveChoices(draft: Draft, offered: string[][]): Draft {
  const choices = Object.entries(draft.choices).map(([index, { selected, text }]) => {
    const [before = [], now = []] = [draft.offered?.[+index], offered[+index]];
    const places = selected.map((place) => now.indexOf(before[place] ?? ""));
    return [index, { selected: places.filter((place) => place >= 0), text }];
  });
  return { ...draft, choices: Object.fromEntries(choices), offered };
}

/** It outlasts closing the pane, so what was unticked stays unticked. */
export function useBulkDraft(draftId: string, questions: Question[] = []): DraftState {
  const { draft, update, discard } = useDraft(`bulk.${draftId}`);
  const offered = questions.map(({ options = [] }) => options.map(({ label }) => label));
  return {
    draft: moveChoices(draft, offered),
    discard,
    update: (change) =>
      update((stored) => {
        const current = moveChoices(stored, offered);
        return { ...current, ...change(current) };
      }),
  };
}
