"use client";

import { startTransition, useOptimistic, useState } from "react";
import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import type { AgentTool } from "@/lib/gate/tools";
import { sameWords } from "@/lib/platform/text";
import type { Capability } from "@/lib/settings/capabilities";
import { useAction } from "../live/use-action";
import { Restricted } from "../settings/restricted";
import { useSaved } from "../settings/use-saved";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, Rows } from "../ui/card";
import { Dialog } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { ExactText, Prose } from "../value/text";

const LABELS: Record<Capability, string> = {
  approve: "Needs approval",
  deny: "Denied",
  allow: "Allowed",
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

function ToolRow({ agent, tool, tools, irreversible }: Props & { tool: AgentTool }) {
  const { org } = useWorkspace();
  const act = useAction();
  const saved = useSaved();
  const { name, description, isAlwaysReviewed } = tool;
  const [capability, showCapability] = useOptimistic(tool.capability);
  // The gate reads a restriction in any letter case, so the row does too.
  const [markedAs, showMarkedAs] = useOptimistic(
    irreversible.filter((other) => sameWords(other, name)),
  );
  const deniedAs =
    capability === "deny"
      ? undefined
      : tools.find(
          (other) => other !== tool && other.capability === "deny" && sameWords(other.name, name),
        )?.name;

  const [isConfirming, setConfirming] = useState(false);

  function save(chosen?: Capability) {
    const change = { capabilities: { [name]: chosen ?? null } };
    return updateAgentAction(org, agent, change, {
      capabilities: { [name]: capability ?? "approve" },
    });
  }
  function setCapability(chosen?: Capability): void {
    // One arrow key chooses an option, and must not take people out of the loop.
    if (chosen === "allow") {
      setConfirming(true);
      return;
    }
    startTransition(async () => {
      showCapability(chosen);
      await act(() => save(chosen), "Saved");
    });
  }
  function finishAllowing(): void {
    setConfirming(false);
    saved();
  }
  function setIrreversible(isTicked: boolean): void {
    const change = { irreversible: isTicked ? [name] : [] };
    startTransition(async () => {
      showMarkedAs(change.irreversible);
      await act(() => updateAgentAction(org, agent, change, { irreversible: markedAs }), "Saved");
    });
  }

  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1.5 py-2.5">
      <div className="min-w-0 flex-1 basis-48">
        <div className="wrap-anywhere flex flex-wrap items-center gap-x-2">
          <code className="font-medium font-mono text-xs">
            <ExactText text={name} />
          </code>
          {!capability && <Badge tone="accent">New</Badge>}
          {isAlwaysReviewed && <Badge>Always reviewed</Badge>}
        </div>
        {deniedAs && (
          <p className="wrap-anywhere text-caution text-xs">
            This tool is denied because <ExactText text={deniedAs} /> is denied, and a denial
            ignores letter case.
          </p>
        )}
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
          checked={markedAs.length > 0}
          onChange={({ target }) => setIrreversible(target.checked)}
        />
        Irreversible
      </label>
      <select
        aria-label={`Capability for ${name}`}
        value={deniedAs ? "deny" : (capability ?? "approve")}
        disabled={!!deniedAs}
        onChange={({ target }) => setCapability(target.value as Capability)}
        className="control w-auto"
      >
        {options}
      </select>
      <Button
        variant="quiet"
        small
        className={capability ? undefined : "invisible"}
        onClick={() => setCapability(undefined)}
      >
        Reset
      </Button>
      {isConfirming && (
        <Dialog
          title={`Let ${agent} call ${name} without asking?`}
          onClose={() => setConfirming(false)}
        >
          <Form action={() => save("allow")} submit="Allow" onDone={finishAllowing}>
            <p className="text-soft">
              No person will see these calls, whatever arguments they have.
            </p>
          </Form>
        </Dialog>
      )}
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
    const name = tool.trim();
    const shownAs = tools.find((listed) => listed.name === name)?.capability ?? "approve";
    return updateAgentAction(
      org,
      props.agent,
      { capabilities: { [name]: capability } },
      { capabilities: { [name]: shownAs } },
    );
  }
  return (
    <Card
      title="Tools"
      description="Choose what the gate does with each tool's calls. A tool appears here once the agent lists or calls it, and needs approval until you say otherwise."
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
              <ToolRow key={tool.name} tool={tool} tools={tools} {...props} />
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
