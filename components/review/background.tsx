import { memo } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { FEEDBACK_LABELS, toggled } from "../answer/draft";
import { FeedbackToggle } from "../answer/feedback-toggle";
import type { AnswerState } from "../answer/use-answer";
import { Markdown } from "../value/markdown";
import { Prose } from "../value/text";
import { ValuePanel } from "../value/value-panel";
import { Attempts } from "./attempts";
import { Section } from "./section";

interface Props {
  escalation: Escalation;
  isMisread?: boolean;
  /** Absent where the reader cannot answer. */
  onMisread?: AnswerState["update"];
}

/** The input as it arrived comes first, since a stuck agent may have misread it. */
export const Background = memo(function Background({ escalation, isMisread, onMisread }: Props) {
  const { trigger, attempts } = escalation;
  const summary = escalation.summary?.trim() && escalation.summary;
  return (
    <>
      {(trigger || summary) && (
        <Section title="What happened">
          <div className={`grid gap-3 ${trigger && summary ? "@2xl:grid-cols-2" : ""}`}>
            {trigger && (
              <ValuePanel
                label="Trigger"
                heading={
                  <Prose text={`Trigger, verbatim${trigger.source ? `: ${trigger.source}` : ""}`} />
                }
                value={trigger.content}
              />
            )}
            {summary && (
              <ValuePanel label="The agent's own account" value={summary}>
                <Markdown text={summary} />
              </ValuePanel>
            )}
          </div>
          {trigger && summary && onMisread && (
            <div className="mt-2">
              <FeedbackToggle
                label={FEEDBACK_LABELS.misread_input}
                on={!!isMisread}
                onClick={() =>
                  onMisread(({ feedback }) => ({ feedback: toggled(feedback, "misread_input") }))
                }
              />
            </div>
          )}
        </Section>
      )}
      {!!attempts?.length && <Attempts attempts={attempts} />}
    </>
  );
});
