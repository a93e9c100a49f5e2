import { AgentLimits } from "@/components/agents/agent-limits";
import { AgentStatus } from "@/components/agents/agent-status";
import { AgentTools } from "@/components/agents/agent-tools";
import { agentTabs } from "@/components/agents/tabs";
import { PageBody } from "@/components/shell/page-body";
import { PageHeader } from "@/components/shell/page-header";
import { addBudget } from "@/lib/gate/resume-preview";
import { statusOf } from "@/lib/gate/status";
import { toolsOf } from "@/lib/gate/tools";
import type { Limits } from "@/lib/settings/limits";
import { type AgentPageProps, pageAgent } from "../agent-page";

export default async function AgentGatePage(props: AgentPageProps) {
  const { member, agent } = await pageAgent(props);
  const [status, tools] = await Promise.all([
    statusOf(agent).then((found) => addBudget(member, found)),
    toolsOf(member.organization, agent),
  ]);
  const limits = agent.limits as Limits;
  return (
    <>
      <PageHeader title={agent.name} tabs={agentTabs(agent.name)} />
      <PageBody>
        <AgentStatus initial={status} limits={limits} />
        <AgentTools agent={agent.name} tools={tools} irreversible={agent.irreversible} />
        <AgentLimits agent={agent.name} limits={limits} />
      </PageBody>
    </>
  );
}
