import type { Budget } from "@/lib/gate/resume-preview";
import type { AnswerState } from "./use-answer";

export function LimitField({
  answer: { draft, update },
  budget,
}: {
  answer: AnswerState;
  budget?: Budget;
}) {
  const isTooLow = budget && Number(draft.limit) < budget.needed;
  return (
    <label className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <span className="font-medium">New limit</span>
      <input
        // biome-ignore lint/a11y/noAutofocus: it appears because its button was just pressed.
        autoFocus
        inputMode="decimal"
        value={draft.limit}
        onChange={({ target }) => update(() => ({ limit: target.value }))}
        className="control w-32 tabular-nums"
      />
      {isTooLow && (
        <span className="text-caution">
          A limit under {budget.needed} would suspend the agent again.
        </span>
      )}
    </label>
  );
}
