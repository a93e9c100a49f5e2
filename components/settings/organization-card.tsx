"use client";

import { renameOrganizationAction } from "@/app/(console)/[org]/settings/actions";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field } from "../ui/form";
import { SettingsForm } from "./settings-form";
import { useDraft } from "./use-draft";

export function OrganizationCard({ name }: { name: string }) {
  const { org } = useWorkspace();
  const draft = useDraft({ name });
  return (
    <Card title="Organization">
      <SettingsForm
        draft={draft}
        needs="admin"
        labels={{ name: "Name" }}
        save={() => renameOrganizationAction(org, draft.values, { name })}
      >
        <Field
          label="Name"
          name="name"
          {...draft.bind("name")}
          hint={`In links and on the command line, the organization is still called ${org}.`}
        />
      </SettingsForm>
    </Card>
  );
}
