import { pageMember } from "@/app/_server/session";
import { FallbackCard } from "@/components/routing/fallback-card";
import { RulesCard } from "@/components/routing/rules-card";
import { routingOf } from "@/lib/routing/match";
import { readDirectory } from "@/lib/settings/directory";

export default async function RoutingPage({ params }: { params: Promise<{ org: string }> }) {
  const { organization } = await pageMember(params);
  const { rules, fallback } = routingOf(organization);
  const directory = await readDirectory(organization.id);
  return (
    <>
      <RulesCard rules={rules} directory={directory} />
      <FallbackCard fallback={fallback} directory={directory} />
    </>
  );
}
