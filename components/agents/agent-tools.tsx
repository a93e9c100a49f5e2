"use client";

import { useState } from "react";
import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import type { AgentTool } from "@/lib/escalations/gate/tools";
import type { Capability } from "@/lib/policy/capabilities";
import { useAction } from "../live/use-action";
import { Restricted } from "../settings/restricted";
import { useSaved } from "../settings/use-saved";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, Rows } from "../ui/card";
import { Field, Form } from "../ui/form";
import { Exact, Prose } from "../value/text";

const LABELS: Record<Capability, string> = {
  approve: "Needs approval",
  allow: "Allowed",
  deny: "Denied",
};
const SEARCHABLE_FROM = 10;

const options = Object.entries(LABELS).map(([value, label]) => (
  <option key={value} value={value}>
    {label}
  </option>
));

interface Props {
  agent: string;
  tools: AgentTool[];
  irreversible: string[];
}

function ToolRow({ agent, tool, irreversible }: Omit<Props, "tools"> & { tool: AgentTool }) {
  const { org } = useWorkspace();
  const act = useAction();
  const { name, description, capability, isAlwaysReviewed } = tool;
  const save = (change: object) => act(() => updateAgentAction(org, agent, change), "Saved");
  const isIrreversible = irreversible.includes(name);
  const others = irreversible.filter((other) => other !== name);
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1.5 py-2.5">
      <div className="min-w-0 flex-1 basis-48">
        <div className="wrap-anywhere flex flex-wrap items-center gap-x-2">
          <code className="font-medium font-mono text-xs">
            <Exact text={name} />
          </code>
          {!capability && <Badge tone="accent">New</Badge>}
          {isAlwaysReviewed && <Badge>Always reviewed</Badge>}
        </div>
        {description && (
          <p className="wrap-anywhere line-clamp-2 text-soft text-xs">
            <Prose text={description} />
          </p>
        )}
      </div>
      <label className="flex min-h-6 items-center gap-1.5 text-soft text-xs">
        <input
          type="checkbox"
          aria-label={`Irreversible: ${name}`}
          defaultChecked={isIrreversible}
          onChange={({ target }) =>
            save({ irreversible: target.checked ? [...others, name] : others })
          }
        />
        Irreversible
      </label>
      <select
        aria-label={`Capability for ${name}`}
        value={capability ?? "approve"}
        onChange={({ target }) => save({ capabilities: { [name]: target.value } })}
        className="control w-auto"
      >
        {options}
      </select>
      <Button
        variant="quiet"
        small
        className={capability ? undefined : "invisible"}
        onClick={() => save({ capabilities: { [name]: null } })}
      >
        Reset
      </Button>
    </li>
  );
}

export function AgentTools({ tools, ...props }: Props) {
  const { org } = useWorkspace();
  const saved = useSaved();
  const [search, setSearch] = useState("");
  const shown = tools.filter(({ name }) =>
    name.toLowerCase().includes(search.trim().toLowerCase()),
  );
  function add({ tool = "", capability = "" }: Record<string, string>) {
    return updateAgentAction(org, props.agent, { capabilities: { [tool]: capability } });
  }
  return (
    <Card
      title="Tools"
      description="What the gate does with each call. A tool appears here once the agent lists or calls it, and needs approval until you say otherwise."
    >
      <Restricted to="manager">
        <div className="mb-5 space-y-3">
          {tools.length >= SEARCHABLE_FROM && (
            <input
              type="search"
              aria-label="Find a tool"
              placeholder="Find a tool"
              value={search}
              onChange={({ target }) => setSearch(target.value)}
              className="control"
            />
          )}
          <Rows empty={search ? "No tool has that name." : "None yet."}>
            {shown.map((tool) => (
              <ToolRow key={tool.name} tool={tool} {...props} />
            ))}
          </Rows>
        </div>
        <Form
          action={add}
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
