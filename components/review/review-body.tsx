"use client";

import { AnswerBar } from "../answer/answer-bar";
import { Questions } from "../answer/questions";
import { UnsentDraft } from "../answer/unsent-draft";
import { useAnswer } from "../answer/use-answer";
import { FlagReasons } from "../inbox/flags";
import { useWorkspace } from "../shell/workspace";
import { AlertDetails } from "./alert-details";
import { Background } from "./background";
import { Call } from "./call";
import { Heading } from "./heading";
import { HiddenValues, useReveal } from "./hidden-values";
import { NearRule } from "./near-rule";
import { Outcome } from "./outcome";
import { PrecedentSection, usePrecedent } from "./precedent";
import { RelatedNotices } from "./related-notices";
import { SuggestionCard } from "./suggestion-card";
import { Timeline } from "./timeline";
import { Trailer } from "./trailer";
import { useMarkOpened } from "./use-attention";
import type { Review } from "./use-review";

/** In the order a decision needs: the ask, then the evidence, and only then the agent's opinion. */
export function ReviewBody({ review, onAnswered }: { review: Review; onAnswered: () => void }) {
  const { escalation, related, timeline } = review;
  const isPending = escalation.status === "pending";
  const canAnswer = useWorkspace().may("operator") && isPending;
  const answer = useAnswer(escalation, onAnswered);
  const editing = canAnswer ? answer : undefined;
  const reveal = useReveal(escalation);
  const { shown } = reveal;
  const precedent = usePrecedent(escalation.id);
  useMarkOpened(escalation.id, isPending);

  return (
    <>
      <div className="relative flex-1 overflow-y-auto">
        <div className="mx-auto max-w-4xl space-y-6 p-4 md:p-6">
          <Heading escalation={shown} />
          <div className="space-y-2 empty:hidden">
            {!isPending && <Outcome escalation={shown} />}
            {!isPending && !answer.sending && (
              <UnsentDraft escalation={escalation} answer={answer} />
            )}
            <FlagReasons facts={review.flagFacts} />
            <NearRule precedent={precedent} escalation={escalation} />
            <RelatedNotices related={related} isPending={isPending} />
            {review.hasHiddenValues && <HiddenValues escalation={escalation} reveal={reveal} />}
          </div>
          <AlertDetails escalation={shown} review={review} />
          <Questions escalation={shown} answer={editing} />
          <Call escalation={shown} proposed={escalation.action} answer={editing} />
          <Background escalation={shown} />
          <SuggestionCard escalation={shown} answer={editing} />
          <PrecedentSection precedent={precedent} escalation={escalation} />
          <Trailer escalation={shown} />
          <Timeline escalation={escalation} entries={timeline} />
        </div>
      </div>
      {canAnswer && (
        <AnswerBar escalation={escalation} answer={answer} budget={review.prospect.budget} />
      )}
      {isPending && !canAnswer && (
        <p className="border-t px-4 py-3 text-center text-soft">
          Answering needs the operator role.
        </p>
      )}
    </>
  );
}
