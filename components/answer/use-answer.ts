import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { answerAction } from "@/app/(console)/[org]/escalations/actions";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Status, Verdict } from "@/lib/generated/prisma/enums";
import { stringifyJson } from "@/lib/json/stringify";
import { shorten } from "@/lib/text";
import { outcomeOf } from "../inbox/labels";
import { callAction, goToSignIn } from "../live/call-action";
import { useReviewTime } from "../review/use-attention";
import { useWorkspace } from "../shell/workspace";
import { bodyOf, type Draft } from "./draft";
import { isOnItsWay, noteSend, useSends } from "./sends";
import { type DraftState, useDraft } from "./use-draft";

export interface AnswerState extends DraftState {
  sending: boolean;
  /** Why the last try did not go through. */
  error?: string;
  refuse: (reason: string) => void;
  send: (verdict: Verdict, also?: Partial<Draft>) => Promise<void>;
}

/** How the list around an item moves. */
export interface Flow {
  advance: () => void;
  /** Opens it again unless another item is open by now, and says whether it did. */
  bringBack: () => boolean;
}

export function useAnswer(escalation: Escalation, flow: Flow): AnswerState {
  const { id, title, flags } = escalation;
  const { org, may } = useWorkspace();
  const router = useRouter();
  const client = useQueryClient();
  const { draft, update, discard } = useDraft(id);
  const reviewTime = useReviewTime(id);
  const latest = useSends().get(id);
  const [refusal, refuse] = useState<string>();

  function confirm(verdict: Verdict, status: Status): void {
    if (status === "pending")
      return void toast.success("Approved. It needs a second person.", { id: "answered" });
    const onClick = (): void => router.push(`/${org}/standing-answers/new?from=${id}`);
    const isRepeat = may("manager") && flags.includes("repeated");
    const action = isRepeat ? { label: "Make it a standing answer", onClick } : undefined;
    toast.success(outcomeOf(status, verdict).label, {
      id: "answered",
      action,
      duration: action && 8000,
    });
  }

  function fail(error: string): void {
    noteSend(id, { state: "failed", error });
    if (flow.bringBack()) return;
    toast.error(`Not sent: ${shorten(title, 60)}`, {
      id,
      description: error,
      duration: Number.POSITIVE_INFINITY,
      closeButton: true,
      action: { label: "Open", onClick: () => router.push(`/${org}/escalations/${id}`) },
    });
  }

  /** Moves on at once. Only what the server may well refuse, an edit or a limit, is waited for. */
  async function send(verdict: Verdict, also: Partial<Draft> = {}): Promise<void> {
    if (isOnItsWay(id)) return;
    const body = stringifyJson(bodyOf({ ...draft, ...also }, escalation, verdict));
    const reviewMs = reviewTime();
    const waits = verdict === "edit" || draft.limit !== undefined;
    refuse(undefined);
    toast.dismiss(id);
    if (!waits) flow.advance();
    noteSend(id, { state: waits ? "checking" : "sending" });
    const outcome = await callAction(() => answerAction(org, id, body, reviewMs));
    if (outcome.ok) {
      discard();
      if (draft.privateNote) update(() => ({ privateNote: draft.privateNote }));
      if (waits) flow.advance();
      noteSend(id, outcome.value === "pending" ? undefined : { state: "sent" });
      confirm(verdict, outcome.value);
    } else {
      fail(outcome.message);
      if (outcome.code === "unauthenticated") goToSignIn(id);
    }
    client.invalidateQueries();
  }

  return {
    draft,
    discard,
    update(change) {
      refuse(undefined);
      if (latest?.state === "failed") noteSend(id);
      update(change);
    },
    sending: !!latest && latest.state !== "failed",
    error: refusal ?? (latest?.state === "failed" ? latest.error : undefined),
    refuse,
    send,
  };
}
