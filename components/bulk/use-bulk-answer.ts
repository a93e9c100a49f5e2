import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import type { BulkReply } from "@/lib/answering/bulk";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Verdict } from "@/lib/generated/prisma/enums";
import type { ActionResult } from "@/lib/platform/action-result";
import { bodyOf, type Draft } from "../answer/draft";
import { postAnswer } from "../answer/post-answer";
import { type Attempt, isOnItsWay, noteSend, type SentAnswer } from "../answer/sends";
import { type AnswerState, toAttempt } from "../answer/use-answer";
import type { DraftState } from "../answer/use-draft";
import { outcomeOf } from "../inbox/labels";
import { useWorkspace } from "../shell/workspace";

function report({ items }: BulkReply, verdict: Verdict): void {
  const count = (status: string): number => items.filter((item) => item.status === status).length;
  const lines = [
    count("decided") > 0 && `${outcomeOf("decided", verdict).label} ${count("decided")}.`,
    count("pending") > 0 && `${count("pending")} still need a second person.`,
  ];
  if (lines.some(Boolean)) toast.success(lines.filter(Boolean).join(" "), { id: "answered" });
}

function toSend(
  attempt: Attempt,
  id: string,
  outcome?: ActionResult<BulkReply>,
): SentAnswer | undefined {
  if (!outcome) return { state: "unconfirmed", attempt };
  if (!outcome.ok) return { state: "failed", attempt, error: outcome.message, wasRefused: true };
  const { status, problem } = outcome.value.items.find((item) => item.id === id) ?? {};
  if (problem) return { state: "failed", attempt, error: problem.detail, wasRefused: true };
  return status === "decided" ? { state: "sent" } : undefined;
}

/** One answer for all that are included. `asked` stands for all of them. */
export function useBulkAnswer(
  included: Escalation[],
  asked: Escalation,
  { draft, update, discard }: DraftState,
  onDone: () => void,
): AnswerState {
  const { org } = useWorkspace();
  const client = useQueryClient();
  const [sending, setSending] = useState(false);
  const [error, refuse] = useState<string>();
  // Once the pane has closed, a refusal has to be told elsewhere.
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => {
      isOpen.current = false;
    };
  }, []);

  async function send(verdict: Verdict, also: Partial<Draft> = {}): Promise<void> {
    if (sending) return;
    setSending(true);
    const answer = bodyOf({ ...draft, ...also }, asked, verdict);
    const sent = included.filter(({ id }) => !isOnItsWay(id));
    for (const one of sent)
      noteSend(one.id, { state: "checking", attempt: toAttempt(org, one, verdict) });
    const outcome = await postAnswer<BulkReply>(org, "answers", {
      ids: sent.map(({ id }) => id),
      versions: Object.fromEntries(sent.map(({ id, version }) => [id, version])),
      answer,
    });
    setSending(false);
    client.invalidateQueries();
    if (outcome?.ok === false && outcome.code !== "unauthenticated" && isOpen.current) {
      for (const { id } of sent) noteSend(id);
      return refuse(outcome.message);
    }
    for (const escalation of sent) {
      noteSend(escalation.id, toSend(toAttempt(org, escalation, verdict), escalation.id, outcome));
    }
    if (outcome?.ok) {
      discard();
      report(outcome.value, verdict);
    }
    onDone();
  }

  const edit: DraftState["update"] = (change) => {
    refuse(undefined);
    update(change);
  };
  return { draft, update: edit, discard, sending, error, refuse, send };
}
