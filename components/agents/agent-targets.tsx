"use client";

import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import type { Targets } from "@/lib/policy/thresholds";
import { Restricted } from "../settings/restricted";
import { TargetFields, targetsFrom } from "../settings/target-fields";
import { useSaved } from "../settings/use-saved";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Form } from "../ui/form";

export function AgentTargets({
  agent,
  ...targets
}: {
  agent: string;
  own: Partial<Targets>;
  inherited: Targets;
}) {
  const { org } = useWorkspace();
  const saved = useSaved();
  return (
    <Card
      title="Targets"
      description="How long its escalations may wait before they are flagged. Blank follows the organization."
    >
      <Restricted to="manager">
        <Form
          action={(values) => updateAgentAction(org, agent, { targets: targetsFrom(values) })}
          submit="Save"
          onDone={saved}
        >
          <TargetFields {...targets} />
        </Form>
      </Restricted>
    </Card>
  );
}
