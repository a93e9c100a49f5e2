import { AuthCard } from "@/components/auth/auth-card";
import { DeadLink } from "@/components/auth/dead-link";
import { SetupForm } from "@/components/auth/setup-form";
import { isSetupLink } from "@/lib/access/setup";

export default async function SetupPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  if (!(await isSetupLink(token))) return <DeadLink />;
  return (
    <AuthCard title="Set up Holdpoint" lead="Create your organization and its first admin.">
      <SetupForm token={token} />
    </AuthCard>
  );
}
