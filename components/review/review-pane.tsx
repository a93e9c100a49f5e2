"use client";

import { ArrowLeft, CircleAlert, Stamp } from "lucide-react";
import Link from "next/link";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { humanize } from "@/lib/text";
import { KIND_ICONS } from "../inbox/labels";
import { useWorkspace } from "../shell/workspace";
import { buttonClass, IconButton } from "../ui/button";
import { CopyButton } from "../ui/copy";
import { EmptyState } from "../ui/empty-state";
import { Skeleton } from "../ui/skeleton";
import { ReviewBody } from "./review-body";
import { useReview } from "./use-review";

function Origin({ escalation: { id, kind, agent, url, decision } }: { escalation: Escalation }) {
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
      {may("manager") && decision?.by.type === "user" && (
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

function ReviewSkeleton() {
  return (
    <div className="mx-auto w-full max-w-4xl space-y-4 p-4 md:p-6">
      <Skeleton className="h-6 w-2/3" />
      <Skeleton className="h-4 w-1/3" />
      <Skeleton className="h-40" />
      <Skeleton className="h-24" />
    </div>
  );
}

interface Props {
  id: string;
  onClose: () => void;
  onAnswered: () => void;
}

export function ReviewPane({ id, onClose, onAnswered }: Props) {
  const { data: review, error } = useReview(id);
  return (
    <article aria-label="Escalation" className="@container flex min-h-0 flex-1 flex-col">
      <div className="box-content flex h-12 shrink-0 items-center gap-2 border-b px-4 md:ps-6">
        <IconButton
          icon={ArrowLeft}
          label="Back to the list"
          onClick={onClose}
          className="-ms-2 md:hidden"
        />
        {review && <Origin escalation={review.escalation} />}
      </div>
      {review && <ReviewBody review={review} onAnswered={onAnswered} />}
      {!review && error && (
        <EmptyState icon={CircleAlert} title="This could not be opened" text={error.message} />
      )}
      {!review && !error && <ReviewSkeleton />}
    </article>
  );
}
