"use client";

import { useQueryClient } from "@tanstack/react-query";
import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import { settleFindingAction } from "@/app/(console)/[org]/findings/actions";
import type { Finding, Fix } from "@/lib/findings/schema";
import { useWorkspace } from "../shell/workspace";
import { buttonClass } from "../ui/button";
import { ConfirmButton } from "../ui/confirm-button";
import { OrgLink } from "../ui/org-link";

function destinationOf(
  fix: Exclude<Fix, { type: "allow_tool" }>,
  { id: finding, agent, items }: Finding,
): [label: string, path: string] {
  const form = `standing-answers/new?${new URLSearchParams({ finding })}`;
  switch (fix.type) {
    case "standing_answer":
      return ["Review the draft", form];
    case "write_answer":
      return ["Write a standing answer", form];
    case "instruction":
      return ["Add an instruction", form];
    case "require_evidence":
      return ["Require evidence", `agents/${agent}/settings`];
    case "check_reviewers":
      return ["See who reviews", `dashboards/overrides?agent=${agent}`];
    case "answer_now":
      // Not the inbox, which leaves out what is snoozed.
      return ["Answer them", `escalations?${new URLSearchParams(items)}`];
  }
}

export function FixButton({ finding }: { finding: Finding }) {
  const { org } = useWorkspace();
  const client = useQueryClient();
  const { id, fix, agent } = finding;
  if (fix.type !== "allow_tool") {
    const [label, path] = destinationOf(fix, finding);
    return (
      <OrgLink path={path} className={buttonClass()}>
        {label}
      </OrgLink>
    );
  }
  const allow = async () => {
    const allowed = await updateAgentAction(
      org,
      agent ?? "",
      {
        capabilities: { [fix.tool]: "allow" },
      },
      { capabilities: { [fix.tool]: "approve" } },
    );
    const outcome = allowed.ok ? await settleFindingAction(org, id, "fixed") : allowed;
    await client.invalidateQueries();
    return outcome;
  };
  return (
    <ConfirmButton
      label="Allow the tool"
      question={`Let ${agent} call ${fix.tool} without asking?`}
      consequence="So far the agent has called this tool only with no arguments. Once the tool is allowed, no person sees its calls, whatever arguments they have. You can undo this on the agent's Gate tab."
      action={allow}
    />
  );
}
