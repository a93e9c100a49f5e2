"use client";

import { useState } from "react";
import { AnswerBar } from "../answer/answer-bar";
import { LimitField } from "../answer/limit-field";
import { movesFor, withFirstEdit } from "../answer/moves";
import { Questions } from "../answer/questions";
import { UnreadChanges, useUnreadChanges } from "../answer/unread-changes";
import { UnsentDraft } from "../answer/unsent-draft";
import { type ListNavigation, useAnswer } from "../answer/use-answer";
import { useIsTypingInPane } from "../answer/use-typing";
import { WaitingRepeats } from "../bulk/waiting-repeats";
import { FlagReasons } from "../inbox/flags";
import { useWorkspace } from "../shell/workspace";
import { Colleagues } from "../teamwork/colleagues";
import { PrivateNotes } from "../teamwork/private-notes";
import { TeamBar } from "../teamwork/team-bar";
import { Notice } from "../ui/notice";
import { AlertDetails } from "./alert-details";
import { ApprovalNotices } from "./approval-notices";
import { Background } from "./background";
import { CallPanel } from "./call";
import { Erasure } from "./erasure";
import { GuessLine } from "./guess-line";
import { Heading } from "./heading";
import { HiddenValues, useReveal } from "./hidden-values";
import { NearRule } from "./near-rule";
import { Outcome } from "./outcome";
import { PaneBody } from "./pane";
import { PrecedentSection } from "./precedent";
import { RelatedNotices } from "./related-notices";
import { ReviewFooter } from "./review-footer";
import { RunSequence } from "./run-sequence";
import { SuggestionCard } from "./suggestion-card";
import { Timeline } from "./timeline";
import { TwoPerson } from "./two-person";
import { UnknownFields } from "./unknown-fields";
import { usePresence } from "./use-attention";
import { type Review, usePrecedent } from "./use-review";

export interface BodyProps {
  review: Review;
  flow: ListNavigation;
  together: { open: (ids: string[]) => void; hasSelection: boolean };
}

/** In the order a decision needs: the ask, then the evidence, and only then the agent's opinion. */
export function ReviewBody({ review, flow, together }: BodyProps) {
  const { escalation, related, timeline, prospect, isFirstApprover } = review;
  const { id, agent, kind, questions } = escalation;
  const { may } = useWorkspace();
  const isPending = escalation.status === "pending";
  const canAnswer = may("operator") && isPending;
  const answer = useAnswer(escalation, flow);
  // If it closes in mid-sentence, the fields stay until the person leaves them.
  const [openedPending] = useState(isPending);
  const isTyping = useIsTypingInPane();
  const hasFields = canAnswer || (openedPending && isTyping && may("operator") && !answer.sending);
  const editing = hasFields ? answer : undefined;
  const unread = useUnreadChanges(review);
  const isUnread = isPending && unread.changes.length > 0;
  const reveal = useReveal(escalation);
  const { shown } = reveal;
  const precedent = usePrecedent(id);
  const alike = (canAnswer && precedent?.waitingAlike) || [];
  const raisable = may("manager") ? prospect.budget : undefined;
  usePresence(id, isPending);

  return (
    <>
      <PaneBody label={escalation.title}>
        <Heading escalation={shown}>
          {may("operator") && (
            <TeamBar review={review} answer={answer} flow={flow}>
              {alike.length > 0 && (
                <WaitingRepeats
                  id={id}
                  alike={alike}
                  hasKey={!together.hasSelection}
                  onAnswer={together.open}
                />
              )}
            </TeamBar>
          )}
        </Heading>
        <div className="space-y-2 empty:hidden">
          {!isPending && <Outcome escalation={shown} />}
          {!isPending && !hasFields && !answer.sending && (
            <UnsentDraft escalation={escalation} answer={answer} />
          )}
          <ApprovalNotices review={review} />
          <TwoPerson escalation={shown} />
          <PrivateNotes review={review} answer={answer} />
          <FlagReasons facts={review.flagFacts} />
          <NearRule precedent={precedent} escalation={escalation} />
          <RelatedNotices related={related} isPending={isPending} />
          {review.hasHiddenValues && <HiddenValues escalation={escalation} reveal={reveal} />}
        </div>
        <AlertDetails escalation={shown} review={review} />
        <Questions escalation={shown} answer={editing} />
        <CallPanel
          escalation={shown}
          proposed={escalation.action && withFirstEdit(escalation.action, escalation)}
          answer={editing}
        />
        <UnknownFields escalation={shown} part="ask" />
        <Background
          escalation={shown}
          isMisread={answer.draft.feedback.includes("misread_input")}
          onMisread={editing?.update}
        />
        <UnknownFields escalation={shown} part="evidence" />
        <SuggestionCard escalation={shown} answer={editing} />
        <RunSequence review={review} />
        <PrecedentSection precedent={precedent} escalation={escalation} />
        <ReviewFooter escalation={shown} />
        <Timeline escalation={escalation} entries={timeline} />
        <Erasure escalation={escalation} />
      </PaneBody>
      {hasFields && (
        <AnswerBar
          answer={answer}
          moves={
            isPending && !isUnread
              ? movesFor(escalation, answer, { raisable, isFirstApprover })
              : []
          }
          to={agent}
          round={`${escalation.version} ${isUnread}`}
          isReply={kind === "blocker" && !questions}
        >
          {isUnread && <UnreadChanges {...unread} />}
          {isPending ? (
            <GuessLine escalation={shown} />
          ) : (
            <Notice tone="caution" role="alert">
              This escalation closed while you were typing, so nothing will be sent. Your draft is
              kept.
            </Notice>
          )}
          <Colleagues review={review} />
          {answer.draft.limit !== undefined && (
            <LimitField answer={answer} budget={prospect.budget} />
          )}
        </AnswerBar>
      )}
      {isPending && !canAnswer && (
        <p className="border-t px-4 py-3 text-center text-soft">
          Answering needs the operator role.
        </p>
      )}
    </>
  );
}
