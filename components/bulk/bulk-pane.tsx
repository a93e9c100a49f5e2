"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, X } from "lucide-react";
import type { Compared } from "@/lib/escalations/bulk";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { parseStored } from "@/lib/json/parse";
import { plural } from "@/lib/text";
import { AnswerBar } from "../answer/answer-bar";
import { movesFor } from "../answer/moves";
import { Questions } from "../answer/questions";
import { useDraft } from "../answer/use-draft";
import { readText } from "../live/queries";
import { PaneBody, PaneHeader, PaneSkeleton } from "../review/pane";
import { useWorkspace } from "../shell/workspace";
import { IconButton } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Notice } from "../ui/notice";
import { Comparison } from "./comparison";
import { countTwins, shapeOf, sharedQuestions } from "./differences";
import { useBulkAnswer } from "./use-bulk-answer";

type Items = Compared<Escalation>[];

interface BodyProps {
  items: Items;
  first: Escalation;
  /** How many were selected and are not here. */
  missing: number;
  onDone: () => void;
}

function BulkBody({ items, first, missing, onDone }: BodyProps) {
  // A draft outlasts closing the pane, so what was unticked stays unticked.
  const drafting = useDraft(`bulk.${first.id}`);
  const { ticks = {} } = drafting.draft;
  const isTicked = ({ escalation, warnings }: Items[number]): boolean =>
    ticks[escalation.id] ?? warnings.length === 0;
  const shown = items.map(({ escalation }) => escalation);
  const included = items.filter(isTicked).map(({ escalation }) => escalation);
  const asked: Escalation = {
    ...first,
    title: "",
    questions:
      first.kind === "question" || first.kind === "blocker" ? sharedQuestions(shown) : undefined,
    action: first.action && { ...first.action, editable: false },
    suggestion: undefined,
    twoPerson: null,
  };
  const answer = useBulkAnswer(
    included.map(({ id }) => id),
    asked,
    drafting,
    onDone,
  );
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
            {missing} of those selected will be left alone: closed by now, of another kind, or too
            large to show here.
          </Notice>
        )}
        {twins > 0 && (
          <Notice tone="caution">
            {twins} of these {twins === 1 ? "repeats" : "repeat"} another's call exactly. Approving
            all lets each of them run.
          </Notice>
        )}
        <Comparison
          items={items}
          isTicked={isTicked}
          onTick={(id, ticked) => answer.update(() => ({ ticks: { ...ticks, [id]: ticked } }))}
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
  onClose,
  onDone,
}: {
  ids: string[];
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
        <p className="flex-1 text-soft">Each gets its own decision, marked as bulk.</p>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </PaneHeader>
      {items && first && (
        <BulkBody items={items} first={first} missing={ids.length - items.length} onDone={onDone} />
      )}
      {items && !first && (
        <EmptyState
          icon={CircleCheck}
          title="Nothing left to answer"
          text="All of these have closed."
        />
      )}
      {error && (
        <EmptyState icon={CircleAlert} title="These could not be opened" text={error.message} />
      )}
      {!data && !error && <PaneSkeleton />}
    </article>
  );
}
