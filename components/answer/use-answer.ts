import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useCallback, useState } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Verdict } from "@/lib/generated/prisma/enums";
import { goToSignIn } from "../live/call-action";
import { useReviewTime } from "../review/use-attention";
import { useWorkspace } from "../shell/workspace";
import { confirmAnswer, type RecordedAnswer } from "./confirm-answer";
import { bodyOf, type Draft } from "./draft";
import { postAnswer } from "./post-answer";
import { type Attempt, describeTrouble, isOnItsWay, isTroubled, noteSend, useSends } from "./sends";
import { type DraftState, useDraft } from "./use-draft";

export interface AnswerState extends DraftState {
  sending: boolean;
  /** Why the last try did not go through. */
  error?: string;
  refuse: (reason: string) => void;
  send: (verdict: Verdict, also?: Partial<Draft>) => Promise<void>;
}

/** How the list around an item moves. */
export interface ListNavigation {
  advance: () => void;
  /** Opens it again, unless another item is open by now. */
  bringBack: () => void;
}

export function toAttempt(
  org: string,
  { title, twoPerson }: Escalation,
  verdict: Verdict,
): Attempt {
  return { org, title, verdict, firstApprovalAt: twoPerson?.first?.at };
}

export function useAnswer(escalation: Escalation, flow: ListNavigation): AnswerState {
  const { id, title, flags, version } = escalation;
  const { org, may } = useWorkspace();
  const router = useRouter();
  const client = useQueryClient();
  const { draft, update, discard } = useDraft(id);
  const reviewTime = useReviewTime(id);
  const latest = useSends().get(id);
  const [refusal, refuse] = useState<string>();

  function confirm(recorded: RecordedAnswer): void {
    const onClick = (): void => router.push(`/${org}/standing-answers/new?from=${id}`);
    const isRepeat = recorded.verdict && may("manager") && flags.includes("repeated");
    confirmAnswer(
      title,
      recorded,
      isRepeat ? { label: "Make it a standing answer", onClick } : undefined,
    );
  }

  /** Moves on at once. Only what the server may well refuse, an edit or a limit, is waited for. */
  async function send(verdict: Verdict, also: Partial<Draft> = {}): Promise<void> {
    if (isOnItsWay(id)) return;
    const body = { ...bodyOf({ ...draft, ...also }, escalation, verdict), version };
    const path = `escalations/${id}/answer?reviewMs=${Math.round(reviewTime())}`;
    const attempt = toAttempt(org, escalation, verdict);
    const waits = verdict === "edit" || draft.limit !== undefined;
    refuse(undefined);
    if (!waits) flow.advance();
    noteSend(id, { state: waits ? "checking" : "sending", attempt });
    const outcome = await postAnswer<RecordedAnswer>(org, path, body);
    if (outcome?.ok) {
      discard();
      if (draft.privateNote) update(() => ({ privateNote: draft.privateNote }));
      if (waits) flow.advance();
      noteSend(id, outcome.value.status === "pending" ? undefined : { state: "sent" });
      confirm(outcome.value);
    } else {
      const failed = outcome && {
        state: "failed" as const,
        attempt,
        error: outcome.message,
        wasRefused: true,
      };
      noteSend(id, failed ?? { state: "unconfirmed", attempt });
      flow.bringBack();
      if (outcome?.code === "unauthenticated") goToSignIn(id);
    }
    client.invalidateQueries();
  }

  const edit: DraftState["update"] = useCallback(
    (change) => {
      refuse(undefined);
      update(change);
    },
    [update],
  );
  const trouble = describeTrouble(latest);
  return {
    draft,
    discard,
    update: edit,
    sending: !!latest && !isTroubled(latest),
    error: refusal ?? (trouble && `${trouble.label}. ${trouble.reason}`),
    refuse,
    send,
  };
}
