"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, X } from "lucide-react";
import { useEffect, useState } from "react";
import type { ComparedEscalation } from "@/lib/answering/bulk";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { parseStored } from "@/lib/platform/json/parse";
import { plural } from "@/lib/platform/text";
import { AnswerBar } from "../answer/answer-bar";
import { hasAnswer } from "../answer/draft";
import { movesFor } from "../answer/moves";
import { Questions } from "../answer/questions";
import { readDraft } from "../answer/use-draft";
import { readText } from "../live/queries";
import { PaneBody, PaneHeader, PaneSkeleton } from "../review/pane";
import { useWorkspace } from "../shell/workspace";
import { IconButton } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Notice } from "../ui/notice";
import { Comparison } from "./comparison";
import {
  type ComparedRow,
  countTwins,
  findDifferences,
  shapeOf,
  sharedQuestions,
} from "./differences";
import { useBulkAnswer } from "./use-bulk-answer";
import { useBulkDraft } from "./use-bulk-draft";

type Items = ComparedEscalation<Escalation>[];

interface BodyProps {
  items: Items;
  first: Escalation;
  draftId: string;
  /** How many were selected and are not here. */
  missing: number;
  onDone: () => void;
}

const OWN_DRAFT = "You have an unsent draft for this escalation.";

function BulkBody({ items: read, first, draftId, missing, onDone }: BodyProps) {
  const { person } = useWorkspace();
  const [comparison] = useState(() =>
    findDifferences(
      read.map((item) =>
        hasAnswer(readDraft(person.id, item.escalation.id))
          ? { ...item, warnings: [OWN_DRAFT, ...item.warnings] }
          : item,
      ),
    ),
  );
  const shown = read.map(({ escalation }) => escalation);
  const asked: Escalation = {
    ...first,
    title: "",
    questions:
      first.kind === "question" || first.kind === "blocker" ? sharedQuestions(shown) : undefined,
    action: first.action && { ...first.action, editable: false },
    suggestion: undefined,
    twoPerson: null,
  };
  const drafting = useBulkDraft(draftId, asked.questions);
  const { ticks = {} } = drafting.draft;
  // A tick was for the version that was on screen then.
  const isTicked = ({ item: { escalation, warnings }, odd }: ComparedRow): boolean =>
    ticks[escalation.id] === escalation.version ||
    (ticks[escalation.id] !== 0 && warnings.length === 0 && !odd.includes(true));
  // What stood out stays unticked, even if it no longer does once the selection has changed.
  const unnoted = comparison.rows.flatMap((row) => {
    const { id } = row.item.escalation;
    return isTicked(row) || ticks[id] === 0 ? [] : [[id, 0] as const];
  });
  useEffect(() => {
    if (unnoted.length > 0)
      drafting.update((draft) => ({ ticks: { ...draft.ticks, ...Object.fromEntries(unnoted) } }));
  });
  const included = comparison.rows.filter(isTicked).map(({ item }) => item.escalation);
  const answer = useBulkAnswer(included, asked, drafting, onDone);
  const moves = movesFor(asked, answer).map((move) => ({
    ...move,
    label:
      `${move.label} ${included.length === 1 ? "this one" : `these ${included.length}`}`.replace(
        "Send answer",
        "Answer",
      ),
  }));
  const twins = countTwins(included);
  const heading = `Answer ${plural(included.length, first.kind)} at once`;
  return (
    <>
      <PaneBody label={heading}>
        <h2 className="font-semibold text-lg">{heading}</h2>
        {missing > 0 && (
          <Notice tone="neutral">
            {missing} of the selected escalations will not be answered. An escalation is left out if
            it has closed, is of another kind, or is too large to show here.
          </Notice>
        )}
        {twins > 0 && (
          <Notice tone="caution">
            {twins} of these escalations {twins === 1 ? "repeats" : "repeat"} another's call
            exactly. If you approve them all, every copy of the call can run.
          </Notice>
        )}
        <Comparison
          comparison={comparison}
          isTicked={isTicked}
          onTick={({ id, version }, ticked) =>
            answer.update(() => ({ ticks: { ...ticks, [id]: ticked ? version : 0 } }))
          }
        />
        <Questions escalation={asked} answer={answer} />
      </PaneBody>
      <AnswerBar
        answer={answer}
        moves={included.length > 0 ? moves : []}
        to="each agent"
        isReply={first.kind === "blocker" && !first.questions}
      />
    </>
  );
}

/** What is read here is read once, so nothing changes or joins between looking and sending. */
export default function BulkPane({
  ids,
  draftId,
  onClose,
  onDone,
}: {
  ids: string[];
  draftId: string;
  onClose: () => void;
  onDone: () => void;
}) {
  const { org } = useWorkspace();
  const { data, error } = useQuery({
    queryKey: [org, "side by side", ids],
    queryFn: async () => parseStored<Items>(await readText(org, `side-by-side?ids=${ids}`)),
    staleTime: "static",
    gcTime: 0,
    refetchInterval: false,
  });
  const pending = data?.filter(({ escalation }) => escalation.status === "pending");
  const first = (pending?.find(({ escalation }) => escalation.id === ids[0]) ?? pending?.[0])
    ?.escalation;
  const items = pending?.filter(
    ({ escalation }) => first && shapeOf(escalation) === shapeOf(first),
  );
  return (
    <article aria-label="Several at once" className="@container flex min-h-0 flex-1 flex-col">
      <PaneHeader>
        <p className="flex-1 text-soft">Each escalation gets its own decision, marked as bulk.</p>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </PaneHeader>
      {items && first && (
        <BulkBody
          items={items}
          first={first}
          draftId={draftId}
          missing={ids.length - items.length}
          onDone={onDone}
        />
      )}
      {items && !first && (
        <EmptyState
          icon={CircleCheck}
          title="Nothing left to answer"
          text="All the selected escalations have closed."
        />
      )}
      {error && (
        <EmptyState
          icon={CircleAlert}
          title="These escalations could not be opened"
          text={error.message}
        />
      )}
      {!data && !error && <PaneSkeleton />}
    </article>
  );
}
