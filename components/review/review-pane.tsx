"use client";

import { ArrowLeft, CircleAlert, Stamp } from "lucide-react";
import Link from "next/link";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { humanize } from "@/lib/platform/text";
import { KIND_ICONS } from "../inbox/labels";
import { isRefusal } from "../live/queries";
import { useWorkspace } from "../shell/workspace";
import { buttonClass, IconButton } from "../ui/button";
import { CopyButton } from "../ui/copy";
import { EmptyState } from "../ui/empty-state";
import { PaneHeader, PaneSkeleton } from "./pane";
import { type BodyProps, ReviewBody } from "./review-body";
import { useReview } from "./use-review";

function Origin({
  escalation: { id, kind, agent, url, decision, erased },
}: {
  escalation: Escalation;
}) {
  const { org, may } = useWorkspace();
  const Icon = KIND_ICONS[kind];
  return (
    <>
      <Icon className="size-4 shrink-0 text-soft" />
      <p className="flex-1 truncate text-soft">
        {humanize(kind)} from{" "}
        <Link
          href={`/${org}/agents/${agent}`}
          prefetch={false}
          className="font-medium text-ink hover:underline"
        >
          {agent}
        </Link>
      </p>
      {may("manager") && decision?.by.type === "user" && erased !== "everything" && (
        <Link
          href={`/${org}/standing-answers/new?from=${id}`}
          prefetch={false}
          className={buttonClass({ variant: "quiet", small: true })}
        >
          <Stamp /> <span className="@max-md:sr-only">Make it a standing answer</span>
        </Link>
      )}
      <CopyButton label="Copy link" text={() => url} />
    </>
  );
}

interface Props extends Omit<BodyProps, "review"> {
  id: string;
  onClose: () => void;
}

export function ReviewPane({ id, onClose, ...around }: Props) {
  const { data, error } = useReview(id);
  const review = isRefusal(error) ? undefined : data;
  return (
    <article aria-label="Escalation" className="@container flex min-h-0 flex-1 flex-col">
      <PaneHeader>
        <IconButton
          icon={ArrowLeft}
          label="Back to the list"
          onClick={onClose}
          className="-ms-2 md:hidden"
        />
        {review && <Origin escalation={review.escalation} />}
      </PaneHeader>
      {review && <ReviewBody review={review} {...around} />}
      {!review && error && (
        <EmptyState
          icon={CircleAlert}
          title="This escalation could not be opened"
          text={error.message}
        />
      )}
      {!review && !error && <PaneSkeleton />}
    </article>
  );
}
