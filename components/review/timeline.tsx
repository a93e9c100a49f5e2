import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { JsonObject } from "@/lib/json/value";
import { humanize } from "@/lib/text";
import { outcomeOf } from "../inbox/labels";
import { Disclosure } from "../ui/disclosure";
import { Time } from "../ui/time";
import { Tree } from "../value/tree";
import { Section } from "./section";
import type { Review } from "./use-review";

const SENTENCES: Record<string, (who: string) => string> = {
  recurred: () => "Happened again",
  delivered: (who) => `Delivered to ${who}`,
  expired: () => "Expired unanswered",
  revealed: (who) => `Hidden values revealed by ${who}`,
  superseded: (who) => `Replaced by ${who}`,
  succeeded: () => "The call succeeded",
  failed: () => "The call failed",
  stale: () => "Voided: a precondition no longer held",
};

function sentence(event: string, who: string, { status, decision }: Escalation): string {
  const verb = event === "decided" ? outcomeOf(status, decision?.verdict).label : humanize(event);
  return SENTENCES[event]?.(who) ?? `${verb} by ${who}`;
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
                <span className="wrap-anywhere">{sentence(event, actorName, escalation)}</span>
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
