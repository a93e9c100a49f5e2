"use client";

import { setRetentionAction } from "@/app/(console)/[org]/settings/actions";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field, Form } from "../ui/form";
import { Restricted } from "./restricted";
import { useSaved } from "./use-saved";

export function RetentionCard({ days }: { days: number | null }) {
  const { org } = useWorkspace();
  const saved = useSaved();
  return (
    <Card
      title="Retention"
      description="Clears the evidence of old escalations: trigger, attempts, the agent's account and the run's state. The ask, the decision and every number stay. Nothing pending is touched."
    >
      <Restricted to="admin">
        <Form
          action={(values) => setRetentionAction(org, { days: values.days || null })}
          submit="Save"
          onDone={saved}
        >
          <Field
            label="Days after closing"
            name="days"
            type="number"
            min={1}
            required={false}
            defaultValue={days ?? ""}
            placeholder="Keep for ever"
            hint="Whatever is already older is cleared as soon as you save. That cannot be undone."
          />
        </Form>
      </Restricted>
    </Card>
  );
}
