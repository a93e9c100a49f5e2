import { pageMember } from "@/app/_server/session";
import { InvitationsCard } from "@/components/settings/invitations-card";
import { MembersCard } from "@/components/settings/members-card";
import { listInvitations } from "@/lib/access/invitations";
import { listMembers } from "@/lib/access/members";

export default async function MembersPage({ params }: { params: Promise<{ org: string }> }) {
  const member = await pageMember(params);
  return (
    <>
      <MembersCard members={await listMembers(member)} />
      {member.role === "admin" && <InvitationsCard invitations={await listInvitations(member)} />}
    </>
  );
}
