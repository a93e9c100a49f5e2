import { pageMember } from "@/app/_server/session";
import { AwayCard, TeamsCard } from "@/components/routing/team-cards";
import { routingOf } from "@/lib/routing/match";
import { readDirectory } from "@/lib/settings/directory";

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
