"use client";

import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import type { EvidenceField } from "@/lib/policy/evidence-fields";
import { humanize } from "@/lib/text";
import { Restricted } from "../settings/restricted";
import { useSaved } from "../settings/use-saved";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Checkbox, Form } from "../ui/form";

const FIELDS: Record<EvidenceField, string> = {
  goal: "The task, as the agent was given it.",
  summary: "The agent's own account.",
  trigger: "The input that caused the escalation, verbatim.",
  attempts: "What it tried, with arguments and results.",
  suggestion: "Its guess, and the assumption behind it.",
  preconditions: "What must still be true when the run resumes.",
};

export function RequiredEvidence({ agent, required }: { agent: string; required: string[] }) {
  const { org } = useWorkspace();
  const saved = useSaved();
  return (
    <Card
      title="Required evidence"
      description="An escalation without a ticked field is refused, and the agent is told what to add. Alerts always get through."
    >
      <Restricted to="manager">
        <Form
          action={(ticked) =>
            updateAgentAction(org, agent, { requiredEvidence: Object.keys(ticked) })
          }
          submit="Save"
          onDone={saved}
        >
          <div className="grid gap-3 sm:grid-cols-2">
            {Object.entries(FIELDS).map(([name, hint]) => (
              <Checkbox
                key={name}
                name={name}
                label={humanize(name)}
                hint={hint}
                defaultChecked={required.includes(name)}
              />
            ))}
          </div>
        </Form>
      </Restricted>
    </Card>
  );
}
