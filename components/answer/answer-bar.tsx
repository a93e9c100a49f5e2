"use client";

import { Square, SquareCheck } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { Budget } from "@/lib/escalations/gate/prospect";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { FEEDBACK } from "@/lib/escalations/vocabulary";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { FEEDBACK_LABELS, toggled } from "./draft";
import { movesFor } from "./moves";
import type { AnswerState } from "./use-answer";

// An input method's Enter confirms a word. Safari reports that only by this key code.
const COMPOSING = 229;

function useSendShortcut(run?: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
    if (event.isComposing || event.keyCode === COMPOSING || event.repeat) return;
    if ((event.target as Element).closest("[role=dialog]")) return;
    event.preventDefault();
    run?.();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

function Mark({ label, on, onClick }: { label: string; on: boolean; onClick: () => void }) {
  return (
    <Button variant="quiet" small aria-pressed={on} onClick={onClick} className="font-normal">
      {on ? <SquareCheck /> : <Square className="opacity-60" />}
      {label}
    </Button>
  );
}

function LimitField({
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
        <span className="text-caution">Under {budget.needed}, it would trip again.</span>
      )}
    </label>
  );
}

interface Props {
  escalation: Escalation;
  answer: AnswerState;
  budget?: Budget;
}

export function AnswerBar({ escalation, answer, budget }: Props) {
  const { may } = useWorkspace();
  const { draft, update, error, sending } = answer;
  const [shortcut] = useState(() => (/Mac|iPad/.test(navigator.userAgent) ? "⌘ ↵" : "Ctrl ↵"));
  const moves = movesFor(escalation, answer, may("manager") ? budget : undefined);
  const isReply = escalation.kind === "blocker" && !escalation.questions;
  useSendShortcut(moves.find(({ onShortcut }) => onShortcut)?.run);

  return (
    <section aria-label="Your answer" className="shrink-0 border-t bg-panel">
      <div className="mx-auto max-w-4xl space-y-2 px-4 py-3 md:px-6">
        {error && (
          <div className="max-h-32 overflow-y-auto">
            <Notice tone="danger" role="alert">
              {error}
            </Notice>
          </div>
        )}
        {draft.limit !== undefined && <LimitField answer={answer} budget={budget} />}
        <textarea
          dir="auto"
          rows={1}
          aria-label={isReply ? "Your reply" : "Note"}
          placeholder={
            isReply ? `Reply to ${escalation.agent}…` : `Add a note for ${escalation.agent}…`
          }
          value={draft.note}
          onChange={({ target }) => update(() => ({ note: target.value }))}
          className="control field-sizing-content block max-h-32 resize-none"
        />
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5">
          <div className="-ms-1.5 flex flex-wrap gap-0.5">
            {draft.assumptionWrong && (
              <Mark
                label="Assumption is wrong"
                on
                onClick={() => update(() => ({ assumptionWrong: false }))}
              />
            )}
            {FEEDBACK.map((name) => (
              <Mark
                key={name}
                label={FEEDBACK_LABELS[name]}
                on={draft.feedback.includes(name)}
                onClick={() => update(({ feedback }) => ({ feedback: toggled(feedback, name) }))}
              />
            ))}
          </div>
          <div className="ms-auto flex flex-wrap justify-end gap-2 @max-md:w-full @max-md:*:grow">
            {moves.map(({ label, variant, onShortcut, run }) => (
              // The second click of a double click would land on whatever took this button's place.
              <Button
                key={label}
                variant={variant}
                disabled={sending}
                onClick={({ detail }) => detail < 2 && run()}
              >
                {label}
                {onShortcut && (
                  <span
                    aria-hidden="true"
                    className="pointer-coarse:hidden font-normal text-xs opacity-90"
                  >
                    {shortcut}
                  </span>
                )}
              </Button>
            ))}
          </div>
        </div>
      </div>
    </section>
  );
}
