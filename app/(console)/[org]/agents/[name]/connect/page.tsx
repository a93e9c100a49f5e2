import { Connect } from "@/components/agents/connect";
import { agentTabs } from "@/components/agents/tabs";
import { PageBody } from "@/components/shell/page-body";
import { PageHeader } from "@/components/shell/page-header";
import { type AgentPageProps, pageAgent } from "../agent-page";

export default async function AgentConnectPage(props: AgentPageProps) {
  const { agent } = await pageAgent(props);
  return (
    <>
      <PageHeader title={agent.name} tabs={agentTabs(agent.name)} />
      <PageBody>
        <Connect agent={agent.name} />
      </PageBody>
    </>
  );
}
