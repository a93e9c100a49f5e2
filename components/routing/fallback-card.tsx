"use client";

import { useState } from "react";
import { saveFallbackAction } from "@/app/(console)/[org]/settings/routing/actions";
import type { Directory } from "@/lib/policy/directory";
import type { Fallback } from "@/lib/policy/routing/schema";
import { Restricted } from "../settings/restricted";
import { useSaved } from "../settings/use-saved";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field, Form } from "../ui/form";
import { DestinationSelect } from "./destinations";
import { LadderEditor } from "./ladder-editor";

export function FallbackCard({
  fallback,
  directory,
}: {
  fallback: Fallback;
  directory: Directory;
}) {
  const { org } = useWorkspace();
  const saved = useSaved();
  const [{ owner, ladder }, setDraft] = useState(fallback);
  return (
    <Card
      title="Default"
      description="For what matches no rule, and what belongs to someone away or removed."
    >
      <Restricted to="manager">
        <Form
          action={() => saveFallbackAction(org, { owner, ladder })}
          submit="Save"
          onDone={saved}
        >
          <Field label="Default owner" name="owner">
            {({ id }) => (
              <DestinationSelect
                id={id}
                directory={directory}
                value={owner}
                none="No one: it stays unassigned"
                onChange={(chosen) => setDraft({ owner: chosen, ladder })}
              />
            )}
          </Field>
          <LadderEditor
            ladder={ladder}
            directory={directory}
            hint="Rules without a ladder use this one."
            onChange={(changed) => setDraft({ owner, ladder: changed })}
          />
        </Form>
      </Restricted>
    </Card>
  );
}
