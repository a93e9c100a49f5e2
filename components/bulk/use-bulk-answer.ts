import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { answerManyAction } from "@/app/(console)/[org]/escalations/actions";
import type { BulkReply } from "@/lib/escalations/bulk";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Verdict } from "@/lib/generated/prisma/enums";
import { bodyOf, type Draft } from "../answer/draft";
import { isOnItsWay, noteSend } from "../answer/sends";
import type { AnswerState } from "../answer/use-answer";
import type { DraftState } from "../answer/use-draft";
import { outcomeOf } from "../inbox/labels";
import { callAction } from "../live/call-action";
import { useWorkspace } from "../shell/workspace";

function report({ items }: BulkReply, verdict: Verdict): void {
  const count = (status: string): number => items.filter((item) => item.status === status).length;
  const problems = items.flatMap(({ problem }) => problem?.detail ?? []);
  const lines = [
    count("decided") > 0 && `${outcomeOf("decided", verdict).label} ${count("decided")}.`,
    count("pending") > 0 && `${count("pending")} still need a second person.`,
    problems.length > 0 && `${problems.length} left as they were.`,
  ];
  const text = lines.filter(Boolean).join(" ");
  if (problems.length === 0) toast.success(text);
  else
    toast.warning(text, {
      description: [...new Set(problems)].slice(0, 3).join(" "),
      duration: 15_000,
    });
}

/** One answer for those ids. `asked` stands for all of them. */
export function useBulkAnswer(
  ids: string[],
  asked: Escalation,
  { draft, update, discard }: DraftState,
  onDone: () => void,
): AnswerState {
  const { org } = useWorkspace();
  const client = useQueryClient();
  const [sending, setSending] = useState(false);
  const [error, refuse] = useState<string>();

  async function send(verdict: Verdict, also: Partial<Draft> = {}): Promise<void> {
    if (sending) return;
    setSending(true);
    const answer = bodyOf({ ...draft, ...also }, asked, verdict);
    const unanswered = ids.filter((id) => !isOnItsWay(id));
    const outcome = await callAction(() => answerManyAction(org, { ids: unanswered, answer }));
    setSending(false);
    client.invalidateQueries();
    if (!outcome.ok) return refuse(outcome.message);
    for (const { id, status } of outcome.value.items) {
      if (status === "decided") noteSend(id, { state: "sent" });
    }
    discard();
    report(outcome.value, verdict);
    onDone();
  }

  const edit: DraftState["update"] = (change) => {
    refuse(undefined);
    update(change);
  };
  return { draft, update: edit, discard, sending, error, refuse, send };
}
