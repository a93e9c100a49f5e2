"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { parseAsString, useQueryState } from "nuqs";
import { resendDeliveryAction } from "@/app/(console)/[org]/settings/channels/actions";
import type { PresentedDelivery } from "@/lib/deliveries/schema";
import type { Page } from "@/lib/escalations/schema/escalation";
import { humanize, plural } from "@/lib/text";
import { readJson } from "../live/queries";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Badge, type Tone } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { OrgLink } from "../ui/org-link";
import { Skeleton } from "../ui/skeleton";
import { Time } from "../ui/time";
import { Prose } from "../value/text";
import { EVENT_WORDS } from "./events";

const TONES: Record<PresentedDelivery["status"], Tone> = {
  pending: "caution",
  sent: "good",
  failed: "danger",
  skipped: "neutral",
};

function DeliveryRow({ delivery }: { delivery: PresentedDelivery }) {
  const { org, may } = useWorkspace();
  const act = useAction();
  const {
    id,
    channel,
    escalation,
    event,
    recipient,
    status,
    attempts,
    error,
    createdAt,
    nextAttemptAt,
  } = delivery;
  const title = (
    <>
      {EVENT_WORDS[event]} to {recipient ?? channel.name}{" "}
      <Badge tone={TONES[status]}>{humanize(status)}</Badge>
    </>
  );
  const detail = (
    <>
      {escalation && (
        <OrgLink path={`escalations/${escalation.id}`} className="block truncate hover:underline">
          <Prose text={escalation.title} />
        </OrgLink>
      )}
      <Time at={createdAt} as="ago" /> · {plural(attempts, "attempt")}
      {nextAttemptAt && (
        <>
          {" "}
          · next <Time at={nextAttemptAt} as="until" />
        </>
      )}
      {error && (
        <span className={status === "skipped" ? "block" : "block text-danger"}>{error}</span>
      )}
    </>
  );
  const canResend = status === "sent" ? channel.type === "webhook" : status !== "skipped";
  return (
    <Row title={title} detail={detail}>
      {may("admin") && canResend && (
        <Button
          variant="quiet"
          small
          onClick={() => act(() => resendDeliveryAction(org, id), "Queued")}
        >
          Resend
        </Button>
      )}
    </Row>
  );
}

export function DeliveryLog() {
  const { org } = useWorkspace();
  const [status, setStatus] = useQueryState("status", parseAsString);
  const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [org, "deliveries", status],
    queryFn: ({ pageParam: cursor }) =>
      readJson<Page<PresentedDelivery>>(
        org,
        `deliveries?${new URLSearchParams({ ...(status && { status }), ...(cursor && { cursor }) })}`,
      ),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
  });
  const filter = (
    <select
      aria-label="Status"
      value={status ?? ""}
      onChange={({ target }) => setStatus(target.value || null)}
      className="control w-auto"
    >
      <option value="">All</option>
      {Object.keys(TONES).map((name) => (
        <option key={name} value={name}>
          {humanize(name)}
        </option>
      ))}
    </select>
  );
  return (
    <Card
      title="Deliveries"
      description="What fails is tried again for about a day."
      action={filter}
    >
      {data || error ? (
        <Rows empty={error?.message ?? "None."}>
          {(data?.pages ?? [])
            .flatMap(({ items }) => items)
            .map((delivery) => (
              <DeliveryRow key={delivery.id} delivery={delivery} />
            ))}
        </Rows>
      ) : (
        <Skeleton className="h-32" />
      )}
      {hasNextPage && (
        <Button variant="quiet" className="mt-3" onClick={() => fetchNextPage()}>
          Show more
        </Button>
      )}
    </Card>
  );
}
