"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { useEffect } from "react";
import type { ComparedEscalation } from "@/lib/answering/bulk";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { isApproved, MOST_AT_ONCE } from "@/lib/escalations/vocabulary";
import { plural, shorten } from "@/lib/platform/text";
import { outcomeOf } from "../inbox/labels";
import { readJson } from "../live/queries";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { OrgLink } from "../ui/org-link";
import { Prose } from "../value/text";
import { confirmAnswer } from "./confirm-answer";
import {
  type Attempt,
  describeTrouble,
  isTroubled,
  noteSend,
  restoreSends,
  type SentAnswer,
  useSends,
} from "./sends";
import { discardDraft } from "./use-draft";

const MOST_LISTED = 3;
const RECHECK_MS = 3000;

type Stored = ComparedEscalation<Escalation>;

function hasArrived({ verdict, firstApprovalAt }: Attempt, { escalation, own }: Stored): boolean {
  const { decision, twoPerson } = escalation;
  const isNewVote = own.firstApproval && twoPerson?.first?.at !== firstApprovalAt;
  if (isApproved(verdict)) return isNewVote || (own.decision && isApproved(decision?.verdict));
  return own.decision && decision?.verdict === verdict;
}

function explainClosing({ escalation: { status, decision }, own }: Stored): string {
  if (own.decision) return "An earlier answer of yours was recorded first.";
  const { label } = outcomeOf(status, decision?.verdict);
  return `The escalation was ${label.toLowerCase()}${decision ? ` by ${decision.by.name}` : ""} first.`;
}

/** Brings what is said of an answer in line with the server's record. */
function reconcile(
  id: string,
  send: SentAnswer & { attempt: Attempt },
  record: Stored,
  personId: string,
) {
  const { attempt } = send;
  const { status, decision } = record.escalation;
  const wasRefused = send.state === "failed" && send.wasRefused;
  if (!wasRefused && hasArrived(attempt, record)) {
    discardDraft(personId, id);
    noteSend(id, status === "pending" ? undefined : { state: "sent" });
    // A first approval is all that this person gave, whatever a colleague has decided since.
    const recorded = record.own.decision
      ? { status, verdict: decision?.verdict }
      : { status: "pending" as const };
    return confirmAnswer(attempt.title, recorded);
  }
  const refusal =
    send.state === "failed"
      ? send.error
      : "Holdpoint could not be reached. Send your answer again.";
  const error = status === "pending" ? refusal : explainClosing(record);
  if (send.state !== "failed" || send.error !== error)
    noteSend(id, { state: "failed", attempt, error, wasRefused });
}

/** Every answer that did not get through, on every page, until it is sent again or dismissed. */
export function UnsentAnswers() {
  const { org, person } = useWorkspace();
  useEffect(() => restoreSends(person.id), [person.id]);
  const troubled = [...useSends()]
    .flatMap(([id, send]) => (isTroubled(send) && send.attempt.org === org ? [{ id, send }] : []))
    .slice(0, MOST_AT_ONCE);
  const ids = troubled.map(({ id }) => id).join();
  // A change of state needs a reading that began after it.
  const { data: records } = useQuery({
    queryKey: [org, "unsent", ids, troubled.map(({ send }) => send.state)],
    queryFn: () => readJson<Stored[]>(org, `side-by-side?ids=${ids}`),
    enabled: ids !== "",
    gcTime: 0,
    refetchInterval: ({ state }) => state.status === "error" && RECHECK_MS,
  });
  useEffect(() => {
    for (const record of records ?? []) {
      const one = troubled.find(({ id }) => id === record.escalation.id);
      if (one) reconcile(one.id, one.send, record, person.id);
    }
  });

  if (troubled.length === 0) return null;
  return (
    <ul
      aria-label="Unsent answers"
      aria-live="assertive"
      className="divide-y border-b bg-danger-wash"
    >
      {troubled.slice(0, MOST_LISTED).map(({ id, send }) => {
        const { label, reason = "" } = describeTrouble(send) ?? {};
        return (
          <li key={id} className="flex items-center gap-2 py-1 ps-3 pe-1">
            <CircleAlert className="size-4 shrink-0 text-danger" />
            <p className="wrap-anywhere min-w-0 flex-1">
              <OrgLink path={`escalations/${id}`} className="font-medium underline">
                <Prose text={`${label}: ${shorten(send.attempt.title, 60)}`} />
              </OrgLink>
              {" · "}
              <Prose text={shorten(reason, 200)} />
            </p>
            <Button variant="quiet" small onClick={() => noteSend(id)}>
              Dismiss
            </Button>
          </li>
        );
      })}
      {troubled.length > MOST_LISTED && (
        <li className="flex items-center justify-between gap-2 py-1 ps-9 pe-1">
          {plural(troubled.length - MOST_LISTED, "more answer")} did not get through.
          <Button variant="quiet" small onClick={() => troubled.map(({ id }) => noteSend(id))}>
            Dismiss all
          </Button>
        </li>
      )}
    </ul>
  );
}
