"use client";

import { parseAsString, useQueryState } from "nuqs";
import { resendDeliveryAction } from "@/app/(console)/[org]/settings/channels/actions";
import type { PresentedDelivery } from "@/lib/deliveries/schema";
import type { ChannelType } from "@/lib/generated/prisma/enums";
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

interface Props {
  /** The types of channel to which a delivery that has arrived may be sent again. */
  repeatableTypes: ChannelType[];
}

function DeliveryRow({ delivery, repeatableTypes }: Props & { delivery: PresentedDelivery }) {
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
          · next attempt <Time at={nextAttemptAt} as="until" />
        </>
      )}
      {error && (
        <span className={status === "skipped" ? "block" : "block text-danger"}>{error}</span>
      )}
    </>
  );
  const canResend =
    status === "sent" ? repeatableTypes.includes(channel.type) : status !== "skipped";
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

export function DeliveryLog({ repeatableTypes }: Props) {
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
      description="Holdpoint retries a failed delivery for about a day."
      action={filter}
    >
      <PagedRows<PresentedDelivery>
        path="deliveries"
        query={new URLSearchParams(status ? { status } : {}).toString()}
        empty="There are no deliveries to show."
        row={(delivery) => (
          <DeliveryRow key={delivery.id} delivery={delivery} repeatableTypes={repeatableTypes} />
        )}
      />
    </Card>
  );
}
