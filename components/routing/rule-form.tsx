"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import {
  replayRoutingRuleAction,
  saveRoutingRuleAction,
} from "@/app/(console)/[org]/settings/routing/actions";
import type { RouteReplay } from "@/lib/escalations/routing/replay";
import type { Outcome } from "@/lib/outcome";
import type { Directory } from "@/lib/policy/directory";
import type { DraftRule } from "@/lib/policy/routing/schema";
import { plural } from "@/lib/text";
import { usePreview } from "../live/use-preview";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field, Form } from "../ui/form";
import { OrgLink } from "../ui/org-link";
import { Skeleton } from "../ui/skeleton";
import { Prose } from "../value/text";
import { CourseFields } from "./course-fields";
import { MatchFields } from "./match-fields";

function Replayed({ outcome }: { outcome?: Outcome<RouteReplay> }) {
  if (!outcome) return <Skeleton className="h-10" />;
  if (!outcome.ok)
    return <p className="text-soft">{outcome.errors?.[0]?.message ?? outcome.message}</p>;
  const { days, examined, routed, toSpecialist, takenEarlier, examples } = outcome.value;
  return (
    <>
      <p>
        It would have routed <b className="font-semibold">{routed}</b> of the latest{" "}
        {plural(examined, "escalation")} in {days} days.
        {toSpecialist > 0 && ` The agent would have been asked ${toSpecialist} of them.`}
        {takenEarlier > 0 && ` It matches ${takenEarlier} more that an earlier rule takes.`}
      </p>
      <ul className="mt-2 space-y-0.5 text-soft">
        {examples.map(({ id, title, agentName }) => (
          <li key={id} className="truncate">
            <OrgLink path={`escalations/${id}`} target="_blank" className="hover:underline">
              {agentName}: <Prose text={title} />
            </OrgLink>
          </li>
        ))}
      </ul>
    </>
  );
}

export function RoutingRuleForm({
  rule: saved,
  directory,
}: {
  rule: DraftRule;
  directory: Directory;
}) {
  const { org } = useWorkspace();
  const router = useRouter();
  const [rule, setRule] = useState(saved);
  const update = (change: Partial<DraftRule>): void =>
    setRule((current) => ({ ...current, ...change }));
  const replay = usePreview(JSON.stringify(rule), () => replayRoutingRuleAction(org, rule));
  return (
    <Form
      action={() => saveRoutingRuleAction(org, rule)}
      submit="Save rule"
      onDone={() => router.push(`/${org}/settings/routing`)}
    >
      <Field
        label="Rule name"
        name="name"
        value={rule.name}
        onChange={({ target }) => update({ name: target.value })}
      />
      <Card title="When" description="Each line must fit. One with nothing chosen fits everything.">
        <MatchFields
          match={rule.match}
          directory={directory}
          onChange={(match) => update({ match })}
        />
      </Card>
      <Card title="Then">
        <CourseFields rule={rule} directory={directory} update={update} />
      </Card>
      <Card title="Replayed on history">
        <Replayed outcome={replay} />
      </Card>
    </Form>
  );
}
