"use client";

import { type ReactNode, useRef } from "react";
import { FEEDBACK } from "@/lib/escalations/vocabulary";
import { useCommands } from "../commands/registry";
import { Notice } from "../ui/notice";
import { FEEDBACK_LABELS, toggled } from "./draft";
import { FeedbackToggle } from "./feedback-toggle";
import { MoveButtons } from "./move-buttons";
import type { AnswerButton } from "./moves";
import type { AnswerState } from "./use-answer";

interface Props {
  answer: AnswerState;
  moves: AnswerButton[];
  /** Whom the words go to. */
  to: string;
  /** Whether the words are the whole answer, and not a note beside it. */
  isReply: boolean;
  /** Changes when what a verdict would apply to does, which drops a verdict already picked. */
  round?: string;
  children?: ReactNode;
}

export function AnswerBar({ answer, moves, to, isReply, round, children }: Props) {
  const { draft, update, error, sending } = answer;
  const words = useRef<HTMLTextAreaElement>(null);
  const label = isReply ? `Reply to ${to}` : `Add a note for ${to}`;
  useCommands([{ label, key: "r", run: () => words.current?.focus() }]);

  return (
    <section
      aria-label="Your answer"
      className="shrink-0 border-t bg-panel pb-[env(safe-area-inset-bottom)]"
    >
      <div className="mx-auto max-w-4xl space-y-2 px-4 py-3 md:px-6">
        {error && (
          <Notice tone="danger" role="alert">
            <span className="line-clamp-6">{error}</span>
          </Notice>
        )}
        {children}
        <textarea
          ref={words}
          dir="auto"
          rows={1}
          aria-label={isReply ? "Your reply" : "Note"}
          placeholder={`${label}…`}
          value={draft.note}
          onChange={({ target }) => update(() => ({ note: target.value }))}
          className="control field-sizing-content block max-h-32 resize-none"
        />
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5">
          <div className="-ms-1.5 flex flex-wrap gap-0.5">
            {draft.assumptionWrong && (
              <FeedbackToggle
                label="Assumption is wrong"
                on
                onClick={() => update(() => ({ assumptionWrong: false }))}
              />
            )}
            {FEEDBACK.filter(
              (name) => name !== "misread_input" || draft.feedback.includes(name),
            ).map((name) => (
              <FeedbackToggle
                key={name}
                label={FEEDBACK_LABELS[name]}
                on={draft.feedback.includes(name)}
                onClick={() => update(({ feedback }) => ({ feedback: toggled(feedback, name) }))}
              />
            ))}
          </div>
          <MoveButtons key={round} moves={moves} disabled={sending} />
        </div>
      </div>
    </section>
  );
}
