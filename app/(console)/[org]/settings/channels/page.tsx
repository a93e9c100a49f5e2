import { pageMember } from "@/app/_server/session";
import { ChannelsCard } from "@/components/channels/channels-card";
import { slackManifest } from "@/lib/deliveries/channels/slack-manifest";
import { listChannels } from "@/lib/deliveries/manage";
import { routingOf } from "@/lib/routing/match";

export default async function ChannelsPage({ params }: { params: Promise<{ org: string }> }) {
  const member = await pageMember(params, "admin");
  const { id } = member.organization;
  const manifests = { signed: slackManifest(id, false), socket: slackManifest(id, true) };
  return (
    <ChannelsCard
      channels={await listChannels(member)}
      manifests={manifests}
      routing={routingOf(member.organization)}
    />
  );
}
