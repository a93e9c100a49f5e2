import { redirect } from "next/navigation";
import { AuthCard } from "@/components/auth/auth-card";
import { SignOutButton } from "@/components/auth/sign-out-button";
import { listOrganizationsOf } from "@/lib/access/organizations";
import { currentSession, forPage } from "./_server/session";

export default async function HomePage() {
  const { person } = await forPage(currentSession());
  const [first] = await listOrganizationsOf(person);
  if (first) redirect(`/${encodeURIComponent(first.slug)}/inbox`);
  return (
    <AuthCard
      title="No organization"
      lead={`${person.email} is not a member of any organization. Ask an admin for an invitation.`}
    >
      <SignOutButton />
    </AuthCard>
  );
}
