import { InboxPage } from "../../inbox-page";
import { type AgentPageProps, pageAgent } from "./agent-page";

export default async function AgentInboxPage(props: AgentPageProps) {
  const { member, agent } = await pageAgent(props);
  return (
    <InboxPage member={member} searchParams={props.searchParams} view="inbox" agent={agent.name} />
  );
}
