import { outcomeOf } from "../inbox/labels";
import { Badge } from "../ui/badge";
import { OrgLink } from "../ui/org-link";
import { Time } from "../ui/time";
import { Prose } from "../value/text";
import { Section } from "./section";
import type { Review } from "./use-review";

/** All that one run asked, in order, with this one marked. */
export function RunSequence({ review: { sequence, escalation } }: { review: Review }) {
  if (sequence.length < 2) return null;
  return (
    <Section title="This run" aside="What the agent has asked in this run, in order.">
      <ol className="divide-y overflow-hidden rounded-lg border">
        {sequence.map(({ id, title, status, verdict, createdAt }) => {
          const { label, tone } = outcomeOf(status, verdict);
          return (
            <li key={id}>
              <OrgLink
                path={`escalations/${id}`}
                aria-current={id === escalation.id ? "step" : undefined}
                className="flex items-center gap-2 px-3 py-1.5 -outline-offset-2 hover:bg-inset aria-[current]:bg-inset aria-[current]:font-medium aria-[current]:shadow-[inset_2px_0_var(--color-accent)]"
              >
                <span dir="auto" className="min-w-0 flex-1 truncate">
                  <Prose text={title} />
                </span>
                <span className="font-normal text-soft text-xs">
                  <Time at={createdAt} as="ago" />
                </span>
                <Badge tone={tone}>{label}</Badge>
              </OrgLink>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
