"use client";

import { PencilLine } from "lucide-react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy";
import { Notice } from "../ui/notice";
import { Passage } from "../value/passage";
import { answersOf } from "./draft";
import { describeEdit } from "./edit";
import type { AnswerState } from "./use-answer";

/** What someone had typed when the escalation closed under them. */
export function UnsentDraft({
  escalation,
  answer: { draft, discard },
}: {
  escalation: Escalation;
  answer: AnswerState;
}) {
  const answers =
    answersOf(draft, escalation)?.flatMap(({ selected, text }) => [...selected, text]) ?? [];
  const edit =
    draft.edit && escalation.action && describeEdit(draft.edit, escalation.action.arguments);
  const text = [...answers, edit, draft.note].filter((part) => part?.trim()).join("\n");
  if (!text) return null;
  return (
    <Notice tone="accent" icon={PencilLine}>
      <div className="flex items-start gap-1">
        <p className="flex-1 font-medium">
          This escalation closed before your answer was sent. Your draft:
        </p>
        <CopyButton text={() => text} />
        <Button variant="quiet" small onClick={discard}>
          Discard
        </Button>
      </div>
      <Passage text={text} />
    </Notice>
  );
}
