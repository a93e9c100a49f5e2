"use client";

import { useRouter } from "next/navigation";
import {
  replayRoutingRuleAction,
  saveRoutingRuleAction,
} from "@/app/(console)/[org]/settings/routing/actions";
import { plural } from "@/lib/platform/text";
import type { RouteReplay } from "@/lib/routing/replay";
import type { DraftRule } from "@/lib/routing/schema";
import type { Directory } from "@/lib/settings/directory";
import { type Preview, usePreview } from "../live/use-preview";
import { SettingsForm } from "../settings/settings-form";
import { useDraft } from "../settings/use-draft";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field } from "../ui/form";
import { OrgLink } from "../ui/org-link";
import { PreviewFailure } from "../ui/preview-failure";
import { Skeleton } from "../ui/skeleton";
import { Prose } from "../value/text";
import { DestinationFields } from "./destination-fields";
import { describeLadder, nameOf } from "./destinations";
import { MatchFields } from "./match-fields";

const LABELS = {
  id: "Rule",
  name: "Rule name",
  agents: "Agent",
  kinds: "Kind",
  gaps: "Gap",
  urgencies: "Urgency",
  tools: "Tools",
  labels: "Labels",
  owner: "Assign to",
  restricted: "Restrict it to this team and managers",
  specialist: "First ask an agent",
  channels: "Channels",
  runbook: "Runbook",
  ladder: "Ladder",
};

function describeDestinations(
  { owner, specialist, channels, ladder }: DraftRule,
  directory: Directory,
) {
  return {
    owner: owner ? nameOf(directory, owner.id) : "the default owner",
    specialist: specialist
      ? `${nameOf(directory, specialist.id)} for ${plural(specialist.minutes, "minute")}`
      : "no agent",
    channels: channels?.map((id) => nameOf(directory, id)).join(", ") ?? "the usual channels",
    ladder: describeLadder(directory, ladder),
  };
}

function Replayed({ outcome, retry }: Preview<RouteReplay>) {
  if (!outcome) return <Skeleton className="h-10" />;
  if (!outcome.ok) return <PreviewFailure failure={outcome} retry={retry} />;
  const { days, examined, routed, toSpecialist, takenEarlier, examples } = outcome.value;
  return (
    <>
      <p>
        This routing rule would have routed <b className="font-semibold">{routed}</b> of the latest{" "}
        {plural(examined, "escalation")} in {days} days.
        {toSpecialist > 0 && ` The agent would have been asked ${toSpecialist} of them.`}
        {takenEarlier > 0 &&
          ` It also matches ${takenEarlier} more, which an earlier rule routes first.`}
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
  // Each filter is a field of its own, so that an edit to one keeps a colleague's edit to another.
  const { match, ...course } = saved;
  const draft = useDraft({ ...course, ...match });
  const { agents, kinds, gaps, urgencies, tools, labels, ...edited } = draft.values;
  const rule = { ...edited, match: { agents, kinds, gaps, urgencies, tools, labels } };
  const replay = usePreview(JSON.stringify(rule), () => replayRoutingRuleAction(org, rule));
  return (
    <SettingsForm
      draft={draft}
      needs="manager"
      labels={LABELS}
      descriptions={describeDestinations(saved, directory)}
      save={() => saveRoutingRuleAction(org, rule, saved)}
      submit="Save rule"
      onSaved={() => router.push(`/${org}/settings/routing`)}
    >
      <Field label={LABELS.name} name="name" {...draft.bind("name")} />
      <Card
        title="When"
        description="An escalation must match every filter. An empty filter matches all escalations."
      >
        <MatchFields match={rule.match} directory={directory} update={draft.update} />
      </Card>
      <Card title="Then">
        <DestinationFields rule={rule} directory={directory} update={draft.update} />
      </Card>
      <Card title="Replayed on history">
        <Replayed {...replay} />
      </Card>
    </SettingsForm>
  );
}
