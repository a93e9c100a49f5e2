"use client";

import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import type { Capability, Capabilities as Tools } from "@/lib/policy/capabilities";
import { useAction } from "../live/use-action";
import { Restricted } from "../settings/restricted";
import { useSaved } from "../settings/use-saved";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { Field, Form } from "../ui/form";

const LABELS: Record<Capability, string> = {
  approve: "Needs approval",
  allow: "Allowed",
  deny: "Denied",
};

const options = Object.entries(LABELS).map(([value, label]) => (
  <option key={value} value={value}>
    {label}
  </option>
));

export function Capabilities({ agent, capabilities }: { agent: string; capabilities: Tools }) {
  const { org } = useWorkspace();
  const act = useAction();
  const saved = useSaved();
  const set = (tool: string, capability: string | null) =>
    updateAgentAction(org, agent, { capabilities: { [tool]: capability } });
  const tools = Object.entries(capabilities).sort(([left], [right]) => left.localeCompare(right));
  return (
    <Card
      title="Tools"
      description="The agent reads these in its guidance. Asking for an allowed tool is flagged, and no standing answer approves a denied one."
    >
      <Restricted to="manager">
        <div className="mb-5">
          <Rows empty="None listed.">
            {tools.map(([tool, capability]) => (
              <Row
                key={tool}
                title={<code className="font-mono text-xs">{tool}</code>}
                detail={null}
              >
                <select
                  aria-label={`Capability for ${tool}`}
                  value={capability}
                  onChange={({ target }) => act(() => set(tool, target.value), "Saved")}
                  className="control w-auto"
                >
                  {options}
                </select>
                <Button variant="quiet" small onClick={() => act(() => set(tool, null), "Removed")}>
                  Remove
                </Button>
              </Row>
            ))}
          </Rows>
        </div>
        <Form
          action={({ tool = "", capability = "" }) => set(tool, capability)}
          submit="Add tool"
          onDone={(_value, form) => {
            form.reset();
            saved();
          }}
        >
          <div className="grid gap-3 sm:grid-cols-2">
            <Field label="Tool" name="tool" placeholder="issue_refund" autoComplete="off" />
            <Field label="Capability" name="capability">
              {(control) => <select {...control}>{options}</select>}
            </Field>
          </div>
        </Form>
      </Restricted>
    </Card>
  );
}
