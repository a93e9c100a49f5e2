"use client";

import { ArrowDown, ArrowUp } from "lucide-react";
import { rearrangeRoutingRuleAction } from "@/app/(console)/[org]/settings/routing/actions";
import { plural } from "@/lib/platform/text";
import type { RoutingRule } from "@/lib/routing/schema";
import type { Directory } from "@/lib/settings/directory";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { buttonClass, IconButton } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { OrgLink } from "../ui/org-link";
import { nameOf } from "./destinations";

function describe(
  { match: { labels, ...lists }, specialist, owner, channels, ladder }: RoutingRule,
  directory: Directory,
): string {
  const conditions = [
    ...Object.values(lists).map((values) => values.join(" or ")),
    ...labels,
  ].filter(Boolean);
  const course = [
    `${specialist ? `${nameOf(directory, specialist.id)}, then ` : ""}${owner ? nameOf(directory, owner.id) : "the default owner"}`,
    channels && `tells ${channels.map((id) => nameOf(directory, id)).join(", ") || "no channel"}`,
    ladder.length > 0 && `a ladder of ${plural(ladder.length, "step")}`,
  ];
  return `${conditions.join(", ") || "Everything"} → ${course.filter(Boolean).join(" · ")}`;
}

export function RulesCard({ rules, directory }: { rules: RoutingRule[]; directory: Directory }) {
  const { org, may } = useWorkspace();
  const act = useAction();
  const move = (id: string, to: string) => () =>
    act(() => rearrangeRoutingRuleAction(org, id, to, rules), "Moved");
  return (
    <Card
      title="Routing rules"
      description="The first routing rule that matches an escalation decides who gets it, and which channels are notified."
      action={
        may("manager") && (
          <OrgLink path="settings/routing/new" className={buttonClass()}>
            New rule
          </OrgLink>
        )
      }
    >
      <Rows empty="There are no routing rules. Every escalation goes to the default owner and the usual channels.">
        {rules.map((rule, place) => (
          <Row
            key={rule.id}
            title={
              <>
                {place + 1}. {rule.name} {rule.restricted && <Badge>Restricted</Badge>}
              </>
            }
            detail={describe(rule, directory)}
          >
            {may("manager") && (
              <span className="flex flex-wrap items-center justify-end max-sm:max-w-28">
                <IconButton
                  icon={ArrowUp}
                  label={`Move ${rule.name} earlier`}
                  disabled={place === 0}
                  className="disabled:opacity-30"
                  onClick={move(rule.id, "earlier")}
                />
                <IconButton
                  icon={ArrowDown}
                  label={`Move ${rule.name} later`}
                  disabled={place === rules.length - 1}
                  className="disabled:opacity-30"
                  onClick={move(rule.id, "later")}
                />
                <OrgLink
                  path={`settings/routing/${rule.id}`}
                  className={buttonClass({ variant: "quiet", small: true })}
                >
                  Edit
                </OrgLink>
                <ConfirmButton
                  label="Remove"
                  question={`Remove ${rule.name}?`}
                  consequence="Escalations that this rule has already routed stay where they are."
                  action={() => rearrangeRoutingRuleAction(org, rule.id, "removed", rules)}
                />
              </span>
            )}
          </Row>
        ))}
      </Rows>
    </Card>
  );
}
