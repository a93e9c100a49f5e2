"use client";

import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import type { Targets } from "@/lib/settings/thresholds";
import { TargetsForm } from "../settings/targets-form";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";

export function AgentTargets({
  agent,
  ...targets
}: {
  agent: string;
  own: Partial<Targets>;
  inherited: Targets;
}) {
  const { org } = useWorkspace();
  return (
    <Card
      title="Targets"
      description="A target is how long this agent's escalations may wait before they are flagged. Leave a field blank to use the organization's target."
    >
      <TargetsForm
        {...targets}
        save={(change, seen) => updateAgentAction(org, agent, change, seen)}
      />
    </Card>
  );
}
