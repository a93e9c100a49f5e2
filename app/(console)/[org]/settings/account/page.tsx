import { currentSession, pageMember } from "@/app/_server/session";
import { PasswordCard, ProfileCard, SignInsCard } from "@/components/settings/account-cards";
import { KeysCard } from "@/components/settings/keys-card";
import { listKeys } from "@/lib/access/keys";
import { listSignIns } from "@/lib/access/sign-ins";

export default async function AccountPage({ params }: { params: Promise<{ org: string }> }) {
  const member = await pageMember(params);
  const { signInId } = await currentSession();
  return (
    <>
      <ProfileCard />
      <PasswordCard />
      <SignInsCard signIns={await listSignIns(member)} currentId={signInId} />
      <KeysCard
        title="Personal tokens"
        description="For using the API in your name, in this organization."
        keys={await listKeys(member, { userId: member.id })}
        create={{
          label: "New token",
          request: { kind: "member", email: member.email },
          explanation: "It can do whatever your role can, so never give it to an agent.",
        }}
      />
    </>
  );
}
