"use client";

import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import { settleFindingAction } from "@/app/(console)/[org]/findings/actions";
import type { Finding, Fix } from "@/lib/insights/findings/schema";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Button, buttonClass } from "../ui/button";
import { OrgLink } from "../ui/org-link";

function destinationOf(
  fix: Exclude<Fix, { type: "allow_tool" }>,
  { id: finding, agent }: Finding,
): [label: string, path: string] {
  const draft = (origin: Record<string, string>): string =>
    `standing-answers/new?${new URLSearchParams({ ...origin, finding, agent: agent ?? "" })}`;
  switch (fix.type) {
    case "standing_answer":
      return ["Write a standing answer", draft({ from: fix.from })];
    case "instruction":
      return ["Add an instruction", draft({ instruction: fix.text })];
    case "require_evidence":
      return ["Require evidence", `agents/${agent}/settings`];
    case "check_reviewers":
      return ["See who reviews", `dashboards/overrides?agent=${agent}`];
    case "answer_now":
      return ["Answer them", `agents/${agent}?flag=long_pending`];
  }
}

export function FixButton({ finding }: { finding: Finding }) {
  const { org } = useWorkspace();
  const act = useAction();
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
    const allowed = await updateAgentAction(org, agent ?? "", {
      capabilities: { [fix.tool]: "allow" },
    });
    return allowed.ok ? settleFindingAction(org, id, "fixed") : allowed;
  };
  return (
    <Button onClick={() => act(allow, `${agent} may now call ${fix.tool} without asking`)}>
      Allow the tool
    </Button>
  );
}
