"use client";

import { splitGroupAction } from "@/app/(console)/[org]/groups/actions";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Precedent } from "@/lib/insights/precedent";
import { plural, shorten } from "@/lib/platform/text";
import { onFirstClick } from "../groups/first-click";
import { LOOK_ALIKES_TITLE, Offers } from "../groups/look-alikes";
import { outcomeOf } from "../inbox/labels";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Button, buttonClass } from "../ui/button";
import { ItemsLink, OrgLink } from "../ui/org-link";
import { Time } from "../ui/time";
import { Prose } from "../value/text";
import { Section } from "./section";

export function Decisions({ decisions }: { decisions: Precedent["decisions"] }) {
  return (
    <ul className="divide-y overflow-hidden rounded-lg border">
      {decisions.map(({ id, title, verdict, decidedByName, closedAt, words }) => {
        const { label, tone } = outcomeOf("decided", verdict);
        return (
          <li key={id}>
            <OrgLink
              path={`escalations/${id}`}
              className="block px-3 py-1.5 -outline-offset-2 hover:bg-inset"
            >
              <span className="flex items-baseline gap-2">
                {verdict !== "answer" && <Badge tone={tone}>{label}</Badge>}
                <span className="flex-1 truncate">
                  <Prose text={shorten(words, 300)} />
                </span>
                <span className="text-soft text-xs">
                  {decidedByName}, {closedAt && <Time at={closedAt} as="ago" />}
                </span>
              </span>
              <span className="block truncate text-soft text-xs">
                <Prose text={title} />
              </span>
            </OrgLink>
          </li>
        );
      })}
    </ul>
  );
}

interface Props {
  precedent?: Precedent;
  escalation: Escalation;
}

function GroupPrecedent({ precedent, escalation }: Props) {
  const { org, may } = useWorkspace();
  const act = useAction();
  const { id, group, kind } = escalation;
  if (!precedent || !group || kind === "record") return null;
  const { others, decisions } = precedent;
  const quiet = buttonClass({ variant: "quiet", small: true });
  if (others === 0) {
    return (
      may("operator") && (
        <OrgLink path={`groups/${group}`} className="block w-fit text-soft text-xs hover:underline">
          If this was asked before in other words, merge it with its repeats
        </OrgLink>
      )
    );
  }
  return (
    <Section
      title="How this went before"
      aside={`Asked ${plural(others, "other time")}${decisions.length === 0 ? ", and not yet decided by a person" : ""}`}
    >
      {decisions.length > 0 && <Decisions decisions={decisions} />}
      <div className="-ms-1.5 flex flex-wrap">
        <ItemsLink items={{ group }} className={quiet}>
          See all
        </ItemsLink>
        {may("operator") && (
          <>
            <OrgLink path={`groups/${group}`} className={quiet}>
              Split or merge
            </OrgLink>
            <Button
              variant="quiet"
              small
              onClick={onFirstClick(() =>
                act(() => splitGroupAction(org, id, { group }), "Split off"),
              )}
            >
              Not the same decision
            </Button>
          </>
        )}
      </div>
    </Section>
  );
}

export function PrecedentSection({ precedent, escalation }: Props) {
  const offers = precedent?.lookAlikes ?? [];
  return (
    <>
      <GroupPrecedent precedent={precedent} escalation={escalation} />
      {offers.length > 0 && (
        <Section title={LOOK_ALIKES_TITLE} aside="Counted separately until someone confirms">
          <Offers offers={offers} />
        </Section>
      )}
    </>
  );
}
