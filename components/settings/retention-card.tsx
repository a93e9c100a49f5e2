"use client";

import { setRetentionAction } from "@/app/(console)/[org]/settings/actions";
import { plural } from "@/lib/platform/text";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field } from "../ui/form";
import { SettingsForm } from "./settings-form";
import { useDraft } from "./use-draft";

const LABEL = "Days after closing";

export function RetentionCard({ days }: { days: number | null }) {
  const { org } = useWorkspace();
  const draft = useDraft({ days: String(days ?? "") });
  const typed = draft.values.days;
  const confirmation = {
    question: `Clear evidence ${plural(Number(typed), "day")} after closing?`,
    consequence:
      "The evidence of every escalation that closed longer ago than that is cleared at once. That cannot be undone.",
  };
  return (
    <Card
      title="Retention"
      description="Holdpoint can clear the evidence of old escalations: the trigger, attempts, the agent's account and the run's state. What was asked, the decision and all dashboard figures are kept. Pending escalations are never cleared."
    >
      <SettingsForm
        draft={draft}
        needs="admin"
        labels={{ days: LABEL }}
        confirmation={typed ? confirmation : undefined}
        save={() => setRetentionAction(org, { days: typed || null }, { days })}
      >
        <Field
          label={LABEL}
          name="days"
          type="number"
          min={1}
          required={false}
          {...draft.bind("days")}
          placeholder="Keep for ever"
          hint="Evidence that is already older than this is cleared as soon as you save. That cannot be undone."
        />
      </SettingsForm>
    </Card>
  );
}
