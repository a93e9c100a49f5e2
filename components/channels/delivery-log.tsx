"use client";

import { parseAsString, useQueryState } from "nuqs";
import { resendDeliveryAction } from "@/app/(console)/[org]/settings/channels/actions";
import type { PresentedDelivery } from "@/lib/deliveries/schema";
import type { DeliveryEvent } from "@/lib/platform/outbox";
import { humanize, plural } from "@/lib/platform/text";
import { PagedRows } from "../live/paged-rows";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Badge, type Tone } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, Row } from "../ui/card";
import { OrgLink } from "../ui/org-link";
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
      {EVENT_WORDS[event as DeliveryEvent]} to {recipient ?? channel.name}{" "}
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
      {may("admin") && canResend && !channel.removed && (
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
  const [status, setStatus] = useQueryState("status", parseAsString);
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
      <PagedRows<PresentedDelivery>
        path="deliveries"
        query={new URLSearchParams(status ? { status } : {}).toString()}
        empty="None."
        row={(delivery) => <DeliveryRow key={delivery.id} delivery={delivery} />}
      />
    </Card>
  );
}
