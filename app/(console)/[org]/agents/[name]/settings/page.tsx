import { AgentKeys } from "@/components/agents/agent-keys";
import { AgentTargets } from "@/components/agents/agent-targets";
import { RequiredEvidence } from "@/components/agents/required-evidence";
import { agentTabs } from "@/components/agents/tabs";
import { PageBody } from "@/components/shell/page-body";
import { PageHeader } from "@/components/shell/page-header";
import { listKeys } from "@/lib/access/keys";
import { type Targets, targetsOf } from "@/lib/settings/thresholds";
import { type AgentPageProps, pageAgent } from "../agent-page";

export default async function AgentSettingsPage(props: AgentPageProps) {
  const { member, agent } = await pageAgent(props);
  const keys = await listKeys(member, { agentId: agent.id });
  return (
    <>
      <PageHeader title={agent.name} tabs={agentTabs(agent.name)} />
      <PageBody>
        <AgentKeys agent={agent.name} keys={keys} />
        <AgentTargets
          agent={agent.name}
          own={agent.targets as Partial<Targets>}
          inherited={targetsOf(member.organization)}
        />
        <RequiredEvidence agent={agent.name} required={agent.requiredEvidence} />
      </PageBody>
    </>
  );
}
