"use client";

import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import { humanize } from "@/lib/platform/text";
import type { EvidenceField } from "@/lib/settings/evidence-fields";
import { toggled } from "../answer/draft";
import { SettingsForm } from "../settings/settings-form";
import { useDraft } from "../settings/use-draft";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Checkbox } from "../ui/form";

const FIELDS: Record<EvidenceField, string> = {
  goal: "The task, as the agent was given it.",
  summary: "The agent's own account of what happened.",
  trigger: "The input that caused the escalation, verbatim.",
  attempts: "What the agent tried, with arguments and results.",
  suggestion: "The agent's guess, and the assumption behind it.",
  preconditions: "What must still be true when the run resumes.",
};

export function RequiredEvidence({ agent, required }: { agent: string; required: string[] }) {
  const { org } = useWorkspace();
  const stored = { requiredEvidence: required };
  const draft = useDraft(stored);
  const ticked = draft.values.requiredEvidence;
  return (
    <Card
      title="Required evidence"
      description="If a ticked field is missing, the escalation is refused and the agent is told what to add. This does not apply to alerts."
    >
      <SettingsForm
        draft={draft}
        needs="manager"
        labels={{ requiredEvidence: "Required evidence" }}
        save={(edits) => updateAgentAction(org, agent, edits, stored)}
      >
        <div className="grid gap-3 sm:grid-cols-2">
          {Object.entries(FIELDS).map(([name, hint]) => (
            <Checkbox
              key={name}
              label={humanize(name)}
              hint={hint}
              checked={ticked.includes(name)}
              onChange={() => draft.update({ requiredEvidence: toggled(ticked, name) })}
            />
          ))}
        </div>
      </SettingsForm>
    </Card>
  );
}
