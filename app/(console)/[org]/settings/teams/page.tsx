import { pageMember } from "@/app/_server/session";
import { AwayCard, TeamsCard } from "@/components/routing/team-cards";
import { readDirectory } from "@/lib/policy/directory";

export default async function TeamsPage({ params }: { params: Promise<{ org: string }> }) {
  const directory = await readDirectory((await pageMember(params)).organization.id);
  return (
    <>
      <TeamsCard directory={directory} />
      <AwayCard members={directory.members} />
    </>
  );
}
