"use client";

import type { ReactNode } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Suggestion } from "@/lib/escalations/schema/request";
import { humanize } from "@/lib/platform/text";
import { withGuess } from "../answer/draft";
import type { AnswerState } from "../answer/use-answer";
import { Button } from "../ui/button";
import { Passage } from "../value/passage";
import { Tree } from "../value/tree";
import { Section } from "./section";

function Line({ label, children }: { label: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-soft">{label}</dt>
      <dd className="min-w-0 @max-md:mb-2">{children}</dd>
    </>
  );
}

export function guessesOf(
  { verdict, answers = [] }: Suggestion,
  { questions = [] }: Escalation,
): string[] {
  const guesses = answers.flatMap(({ selected = [], text }, index) => {
    const guess = [...selected, text].filter(Boolean).join("; ");
    const question = questions.length > 1 && questions[index];
    return guess ? [question ? `${question.header ?? question.question} → ${guess}` : guess] : [];
  });
  return verdict && verdict !== "answer" ? [humanize(verdict), ...guesses] : guesses;
}

/** A claim to test. Nothing is chosen for the reviewer, and both replies take one click. */
export function SuggestionCard({
  escalation,
  answer,
}: {
  escalation: Escalation;
  answer?: AnswerState;
}) {
  const { suggestion, kind } = escalation;
  if (!suggestion || Object.keys(suggestion).length === 0) return null;
  const { assumption, evidence, confidence } = suggestion;
  const guesses = guessesOf(suggestion, escalation);
  const canUse = guesses.length > 0 && (kind === "question" || kind === "blocker");
  return (
    <Section
      title="The agent's guess"
      aside={
        confidence === undefined
          ? "Unchecked"
          : `Unchecked. The agent says it is ${Math.round(confidence * 100)}% sure.`
      }
    >
      <div className="space-y-3 rounded-lg border border-edge border-dashed p-3">
        <dl className="grid gap-x-4 @md:grid-cols-[auto_minmax(0,1fr)] @md:gap-y-1.5">
          {guesses.length > 0 && (
            <Line label="Suggests">
              <Passage text={guesses.join("\n")} className="font-medium" />
            </Line>
          )}
          {evidence !== undefined && (
            <Line label="Because">
              <Tree value={evidence} />
            </Line>
          )}
          <Line label="Assuming">
            {assumption?.trim() ? (
              <Passage text={assumption} />
            ) : (
              <span className="text-soft">The agent did not say.</span>
            )}
          </Line>
        </dl>
        {answer && (canUse || assumption) && (
          <div className="flex flex-wrap gap-2">
            {canUse && (
              <Button onClick={() => answer.update((draft) => withGuess(draft, escalation))}>
                Use this guess
              </Button>
            )}
            {assumption && (
              <Button
                aria-pressed={answer.draft.assumptionWrong}
                onClick={() =>
                  answer.update(({ assumptionWrong }) => ({ assumptionWrong: !assumptionWrong }))
                }
              >
                This assumption is wrong
              </Button>
            )}
          </div>
        )}
      </div>
    </Section>
  );
}
