"use client";

import { saveFallbackAction } from "@/app/(console)/[org]/settings/routing/actions";
import type { Fallback } from "@/lib/routing/schema";
import type { Directory } from "@/lib/settings/directory";
import { SettingsForm } from "../settings/settings-form";
import { useDraft } from "../settings/use-draft";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field } from "../ui/form";
import { DestinationSelect, describeLadder, nameOf } from "./destinations";
import { LadderEditor } from "./ladder-editor";

export function FallbackCard({
  fallback,
  directory,
}: {
  fallback: Fallback;
  directory: Directory;
}) {
  const { org } = useWorkspace();
  const draft = useDraft(fallback);
  const { owner, ladder } = draft.values;
  return (
    <Card
      title="Default"
      description="These settings apply to an escalation that matches no routing rule, or whose assignee is away or was removed."
    >
      <SettingsForm
        draft={draft}
        needs="manager"
        labels={{ owner: "Default owner", ladder: "Ladder" }}
        descriptions={{
          owner: fallback.owner ? nameOf(directory, fallback.owner.id) : "no one",
          ladder: describeLadder(directory, fallback.ladder),
        }}
        save={() => saveFallbackAction(org, draft.values, fallback)}
      >
        <Field label="Default owner" name="owner">
          {({ id }) => (
            <DestinationSelect
              id={id}
              directory={directory}
              value={owner}
              none="No one: it stays unassigned"
              onChange={(chosen) => draft.update({ owner: chosen })}
            />
          )}
        </Field>
        <LadderEditor
          ladder={ladder}
          directory={directory}
          hint="Routing rules that have no ladder of their own use this ladder."
          onChange={(changed) => draft.update({ ladder: changed })}
        />
      </SettingsForm>
    </Card>
  );
}
