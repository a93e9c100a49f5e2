import { pageMember } from "@/app/_server/session";
import { AgentList } from "@/components/agents/agent-list";

export default async function AgentsPage({ params }: { params: Promise<{ org: string }> }) {
  await pageMember(params);
  return <AgentList />;
}
