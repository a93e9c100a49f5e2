import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { TimelineEvent } from "@/lib/platform/history-events";
import type { JsonObject } from "@/lib/platform/json/value";
import type { DeliveryEvent } from "@/lib/platform/outbox";
import { humanize } from "@/lib/platform/text";
import { EVENT_WORDS } from "../channels/events";
import { outcomeOf } from "../inbox/labels";
import { Disclosure } from "../ui/disclosure";
import { Time } from "../ui/time";
import { Prose } from "../value/text";
import { Tree } from "../value/tree";
import { Section } from "./section";
import type { Review } from "./use-review";

type Detail = Partial<
  Record<"channel" | "recipient" | "error" | "from" | "to" | "note" | "account", string>
> & { event?: DeliveryEvent; inDigest?: boolean; edited?: boolean; replaces?: string };

function message({ event = "raised", channel, recipient }: Detail): string {
  return `${EVENT_WORDS[event]} to ${recipient ?? channel}`;
}

const SENTENCES: Record<
  TimelineEvent,
  (who: string, detail: Detail, escalation: Escalation) => string
> = {
  decided: (who, _detail, { status, decision }) =>
    `${outcomeOf(status, decision?.verdict).label} by ${who}`,
  raised: (who) => `Raised by ${who}`,
  withdrawn: (who) => `Withdrawn by ${who}`,
  acknowledged: (who) => `Acknowledged by ${who}`,
  redeemed: (who) => `Redeemed by ${who}`,
  opened: (who) => `Opened by ${who}`,
  claimed: (who) => `Claimed by ${who}`,
  released: (who) => `Released by ${who}`,
  snoozed: (who) => `Snoozed by ${who}`,
  suspended: (who) => `Suspended by ${who}`,
  erased: (who) => `Erased by ${who}`,
  notice_sent: (_who, detail) =>
    detail.account ?? `${message(detail)} sent${detail.inDigest ? " in a digest" : ""}`,
  notice_failed: (_who, detail) => `${message(detail)} failed: ${detail.error}`,
  grew_urgent: () => "Became urgent, so more channels were notified",
  reminded: () => "Waited past its target",
  moved_up: (_who, { to }) => `Moved up to ${to}`,
  ladder_ended: () => "No one further up the ladder is available",
  rehomed: (_who, { from, to }) =>
    `${from} is not available, so the escalation went to ${to ?? "no one in particular"}`,
  timed_out: (_who, { from }) => `${from} did not answer, so the escalation went to people`,
  handed_back: (who, { note }) => `${who} handed it on to people${note ? `: ${note}` : ""}`,
  command_cancelled: () => "A newer alert cancelled the command to the runtime",
  agent_resumed: (who) => `${who} resumed the agent`,
  assigned: (who, { to }) => `${who} assigned it to ${to ?? "no one"}`,
  claim_lapsed: (_who, { from }) => `${from}'s claim expired`,
  snooze_ended: () => "Its snooze ended",
  woken: (who) => `${who} ended its snooze`,
  noted: (who) => `${who} left a private note`,
  first_approval: (who, { edited, replaces }) =>
    `${who} gave the first approval${edited ? ", with changes" : ""}${replaces ? `, in place of ${replaces}'s` : ""}`,
  approval_replaced: (who, { from }) =>
    `${who} set aside what ${from ?? "a colleague"} had approved`,
  cleared: () => "The retention setting cleared the evidence",
  confirmed_unused: (who) => `${who} confirmed that the call had not run since the backup`,
  confirmed_ran: (who) => `${who} confirmed that the call had run since the backup`,
  recurred: () => "Happened again",
  delivered: (who) => `Picked up by ${who}`,
  expired: () => "Expired unanswered",
  revealed: (who) => `Hidden values revealed by ${who}`,
  superseded: (who) => `Replaced by ${who}`,
  succeeded: () => "The call succeeded",
  failed: () => "The call failed",
  stale: () => "The call did not run: a precondition no longer held",
};

function sentence(
  event: TimelineEvent,
  who: string,
  detail: Detail,
  escalation: Escalation,
): string {
  // A tab that was opened before an upgrade can receive an event that it does not know.
  return SENTENCES[event]?.(who, detail, escalation) ?? `${humanize(event)} by ${who}`;
}

export function Timeline({
  escalation,
  entries,
}: {
  escalation: Escalation;
  entries: Review["timeline"];
}) {
  return (
    <Section title="Timeline">
      <ol className="ms-1 space-y-1.5 border-s">
        {[...entries.entries()].map(([place, { event, actorName, at, detail }]) => {
          const details =
            event === "raised" && escalation.occurrences > 1
              ? escalation.alert?.details
              : (detail as JsonObject | undefined)?.details;
          return (
            <li key={place} className="relative ps-4">
              <span className="absolute -start-[4px] top-[7px] size-[7px] rounded-full bg-edge ring-2 ring-canvas" />
              <div className="flex flex-wrap items-baseline justify-between gap-x-4">
                <span className="wrap-anywhere">
                  <Prose text={sentence(event, actorName, detail ?? {}, escalation)} />
                </span>
                <span className="text-soft text-xs">
                  <Time at={at} as="exact" />
                </span>
              </div>
              {details !== undefined && (
                <Disclosure summary={<span className="text-soft">Details</span>}>
                  {() => <Tree value={details} />}
                </Disclosure>
              )}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
