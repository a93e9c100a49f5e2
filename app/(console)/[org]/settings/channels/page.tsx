import { pageMember } from "@/app/_server/session";
import { ChannelsCard } from "@/components/channels/channels-card";
import { describeChannelForms } from "@/lib/deliveries/channels/kinds";
import { listChannels } from "@/lib/deliveries/manage";
import { routingOf } from "@/lib/routing/match";

export default async function ChannelsPage({ params }: { params: Promise<{ org: string }> }) {
  const member = await pageMember(params, "admin");
  return (
    <ChannelsCard
      channels={await listChannels(member)}
      forms={describeChannelForms(member.organization.id)}
      routing={routingOf(member.organization)}
    />
  );
}
