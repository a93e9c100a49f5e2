import { pageMember } from "@/app/_server/session";
import { AwayCard, TeamsCard } from "@/components/routing/team-cards";
import { readDirectory } from "@/lib/policy/directory";
import { routingOf } from "@/lib/policy/routing/match";

export default async function TeamsPage({ params }: { params: Promise<{ org: string }> }) {
  const { organization } = await pageMember(params);
  const directory = await readDirectory(organization.id);
  return (
    <>
      <TeamsCard directory={directory} routing={routingOf(organization)} />
      <AwayCard members={directory.members} />
    </>
  );
}
