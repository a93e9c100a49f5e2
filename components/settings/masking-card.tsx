"use client";

import { setMaskingPolicyAction } from "@/app/(console)/[org]/settings/actions";
import type { MaskingPolicy } from "@/lib/evidence/masker";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Checkbox, Field, Form } from "../ui/form";
import { Restricted } from "./restricted";
import { useSaved } from "./use-saved";

function policyOf({ paths = "", hideEmails, hidePhones }: Record<string, string>): MaskingPolicy {
  const hiddenPaths = paths
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  return { hiddenPaths, hideEmails: !!hideEmails, hidePhones: !!hidePhones };
}

export function MaskingCard({ policy }: { policy: MaskingPolicy }) {
  const { org } = useWorkspace();
  const saved = useSaved();
  return (
    <Card
      title="Hidden from people"
      description="Credentials and card numbers are always masked. What you add here is hidden in escalations raised from now on. The agent still gets it whole, and a manager can reveal it."
    >
      <Restricted to="admin">
        <Form
          action={(values) => setMaskingPolicyAction(org, policyOf(values))}
          submit="Save"
          onDone={saved}
        >
          <Checkbox label="Email addresses" name="hideEmails" defaultChecked={policy.hideEmails} />
          <Checkbox
            label="Phone numbers"
            name="hidePhones"
            defaultChecked={policy.hidePhones}
            hint="With a plus, or grouped as phone numbers are."
          />
          <Field
            label="Paths"
            name="paths"
            hint="One JSON Pointer into the request on each line. A * stands for any one key or position."
          >
            {(control) => (
              <textarea
                {...control}
                rows={3}
                spellCheck={false}
                defaultValue={policy.hiddenPaths.join("\n")}
                placeholder={"/action/arguments/ssn\n/attempts/*/result/dob"}
                className="control block font-mono text-xs"
              />
            )}
          </Field>
        </Form>
      </Restricted>
    </Card>
  );
}
