import { pageMember } from "@/app/_server/session";
import { FallbackCard } from "@/components/routing/fallback-card";
import { RulesCard } from "@/components/routing/rules-card";
import { readDirectory } from "@/lib/policy/directory";
import { routingOf } from "@/lib/policy/routing/match";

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
