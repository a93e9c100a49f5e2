import { AuthCard } from "@/components/auth/auth-card";
import { DeadLink } from "@/components/auth/dead-link";
import { JoinForm } from "@/components/auth/join-form";
import { WaysIn } from "@/components/auth/ways-in";
import { findJoinOffer } from "@/lib/access/join";

export default async function JoinPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const welcome = await findJoinOffer(token);
  if (!welcome) return <DeadLink />;
  const { link, organization, email, role, needsCurrentPassword, isReset } = welcome;
  const isInvitation = link.purpose === "invitation";
  const whom = role
    ? `This link is for ${email}, with the ${role} role.`
    : `This link is for ${email}.`;
  const warning = "A new password signs you out everywhere and revokes your personal tokens.";
  return (
    <AuthCard
      title={isInvitation ? `Join ${organization?.name}` : "Choose a password"}
      lead={isReset ? `${whom} ${warning}` : whom}
    >
      <WaysIn destination={organization ? `/${encodeURIComponent(organization.slug)}/inbox` : "/"}>
        <JoinForm
          token={token}
          hasAccount={needsCurrentPassword}
          name={needsCurrentPassword ? undefined : welcome.name}
          submit={isInvitation ? "Join" : "Set password"}
        />
      </WaysIn>
    </AuthCard>
  );
}
