import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { answerAction } from "@/app/(console)/[org]/escalations/actions";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Verdict } from "@/lib/generated/prisma/enums";
import { stringifyJson } from "@/lib/json/stringify";
import { outcomeOf } from "../inbox/labels";
import { callAction, goToSignIn } from "../live/call-action";
import { useReviewTime } from "../review/use-attention";
import { useWorkspace } from "../shell/workspace";
import { bodyOf, type Draft } from "./draft";
import { type DraftState, useDraft } from "./use-draft";

export interface AnswerState extends DraftState {
  sending: boolean;
  /** Why the last try did not go through. */
  error?: string;
  refuse: (reason: string) => void;
  send: (verdict: Verdict, also?: Partial<Draft>) => Promise<void>;
}

export function useAnswer(escalation: Escalation, onAnswered: () => void): AnswerState {
  const { org, may } = useWorkspace();
  const router = useRouter();
  const client = useQueryClient();
  const { draft, update, discard } = useDraft(escalation.id);
  const reviewTime = useReviewTime(escalation.id);
  const [sending, setSending] = useState(false);
  const [error, setError] = useState<string>();
  const inFlight = useRef(false);

  async function send(verdict: Verdict, also: Partial<Draft> = {}): Promise<void> {
    if (inFlight.current) return;
    inFlight.current = true;
    setSending(true);
    setError(undefined);
    const body = stringifyJson(bodyOf({ ...draft, ...also }, escalation, verdict));
    const outcome = await callAction(() => answerAction(org, escalation.id, body, reviewTime()));
    if (outcome.ok) {
      discard();
      const onClick = (): void => router.push(`/${org}/standing-answers/new?from=${escalation.id}`);
      const isRepeat = may("manager") && escalation.flags.includes("repeated");
      const action = isRepeat ? { label: "Make it a standing answer", onClick } : undefined;
      toast.success(outcomeOf("decided", verdict).label, {
        id: "answered",
        action,
        duration: action && 8000,
      });
      onAnswered();
    } else if (outcome.code === "unauthenticated") {
      goToSignIn();
    } else {
      setError(outcome.message);
    }
    client.invalidateQueries();
    inFlight.current = false;
    setSending(false);
  }

  return {
    draft,
    discard,
    update(change) {
      setError(undefined);
      update(change);
    },
    sending,
    error,
    refuse: setError,
    send,
  };
}
