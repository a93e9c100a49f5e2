"use client";

import { setMaskingPolicyAction } from "@/app/(console)/[org]/settings/actions";
import type { MaskingPolicy } from "@/lib/evidence/masker";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Checkbox } from "../ui/form";
import { ListField } from "./list-field";
import { SettingsForm } from "./settings-form";
import { useDraft } from "./use-draft";

const LABELS = { hideEmails: "Email addresses", hidePhones: "Phone numbers", hiddenPaths: "Paths" };

export function MaskingCard({ policy }: { policy: MaskingPolicy }) {
  const { org } = useWorkspace();
  const draft = useDraft(policy);
  const { hideEmails, hidePhones, hiddenPaths } = draft.values;
  return (
    <Card
      title="Hidden from people"
      description="Credentials and card numbers are always masked. What you add here is hidden in escalations raised from now on. The agent still gets the real values, and a manager can reveal them."
    >
      <SettingsForm
        draft={draft}
        needs="admin"
        labels={LABELS}
        save={(edits) => setMaskingPolicyAction(org, edits, policy)}
      >
        <Checkbox
          label={LABELS.hideEmails}
          checked={hideEmails}
          onChange={() => draft.update({ hideEmails: !hideEmails })}
        />
        <Checkbox
          label={LABELS.hidePhones}
          checked={hidePhones}
          onChange={() => draft.update({ hidePhones: !hidePhones })}
          hint="Hides numbers that start with a plus sign or are grouped like a phone number."
        />
        <ListField
          label={LABELS.hiddenPaths}
          name="hiddenPaths"
          hint="On each line, write one JSON Pointer into the agent's request. A * stands for any one key or position."
          placeholder={"/action/arguments/ssn\n/attempts/*/result/dob"}
          separator={/\n/}
          items={hiddenPaths}
          onChange={(paths) => draft.update({ hiddenPaths: paths })}
        />
      </SettingsForm>
    </Card>
  );
}
