"use client";

import { renameOrganizationAction } from "@/app/(console)/[org]/settings/actions";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field, Form } from "../ui/form";
import { Restricted } from "./restricted";
import { useSaved } from "./use-saved";

export function OrganizationCard({ name }: { name: string }) {
  const { org } = useWorkspace();
  const saved = useSaved();
  return (
    <Card title="Organization">
      <Restricted to="admin">
        <Form
          action={(values) => renameOrganizationAction(org, values)}
          submit="Save"
          onDone={saved}
        >
          <Field
            label="Name"
            name="name"
            defaultValue={name}
            hint={`In links and on the command line it stays ${org}.`}
          />
        </Form>
      </Restricted>
    </Card>
  );
}
