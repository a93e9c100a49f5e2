import type { ReactNode } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { collapseWhitespace } from "@/lib/platform/text";
import { EscalationBadges } from "../inbox/badges";
import { GAP_LABELS } from "../inbox/labels";
import { Badge } from "../ui/badge";
import { Time } from "../ui/time";
import { Passage } from "../value/passage";
import { RoutingLine } from "./routing-line";

/** A title taken from the first of several questions would only repeat it. */
function headingOf({ title, questions = [] }: Escalation): string {
  const repeats =
    questions.length > 1 && collapseWhitespace(questions[0]?.question ?? "") === title;
  return repeats ? `${questions.length} questions` : title;
}

export function Heading({
  escalation,
  children,
}: {
  escalation: Escalation;
  children?: ReactNode;
}) {
  const { status, gap, goal, createdAt, expiresAt, snoozedUntil } = escalation;
  const isPending = status === "pending";
  // A title that the agent wrote may still name what was changed.
  const { arguments: edited = null } = escalation.decision ?? escalation.twoPerson?.first ?? {};
  const isEdited = edited !== null;
  return (
    <header>
      <h2 className="font-semibold text-lg">
        <Passage text={headingOf(escalation)} />
      </h2>
      <div className="mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-soft text-xs">
        {isEdited && <Badge tone="caution">The call was edited</Badge>}
        <EscalationBadges {...escalation} />
        {isPending ? (
          <Time at={createdAt} as="waiting" />
        ) : (
          <span>
            Raised <Time at={createdAt} as="ago" />
          </span>
        )}
        {gap && (
          <>
            <span aria-hidden="true">·</span>
            <span>{GAP_LABELS[gap]}</span>
          </>
        )}
        {snoozedUntil && (
          <Badge>
            Snoozed, back <Time at={snoozedUntil} as="until" />
          </Badge>
        )}
        {isPending && expiresAt && (
          <Badge tone="caution">
            Expires <Time at={expiresAt} as="until" />
          </Badge>
        )}
      </div>
      <RoutingLine escalation={escalation} />
      {children}
      {goal?.trim() && (
        <div className="mt-3 flex gap-3">
          <span className="shrink-0 text-soft">Goal</span>
          <Passage text={goal} />
        </div>
      )}
    </header>
  );
}
