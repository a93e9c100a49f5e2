import { AuthCard } from "@/components/auth/auth-card";
import { DeadLink } from "@/components/auth/dead-link";
import { JoinForm } from "@/components/auth/join-form";
import { WaysIn } from "@/components/auth/ways-in";
import { findWelcome } from "@/lib/access/join";

export default async function JoinPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const welcome = await findWelcome(token);
  if (!welcome) return <DeadLink />;
  const { link, organization, email, role, needsCurrentPassword } = welcome;
  return (
    <AuthCard
      title={link.purpose === "password" ? "Choose a password" : `Join ${organization.name}`}
      lead={`For ${email}, with the ${role} role.`}
    >
      <WaysIn destination={`/${encodeURIComponent(organization.slug)}/inbox`}>
        <JoinForm
          token={token}
          hasAccount={needsCurrentPassword}
          name={link.purpose === "password" ? welcome.name : undefined}
        />
      </WaysIn>
    </AuthCard>
  );
}
