import { currentSession, pageMember } from "@/app/_server/session";
import { NotificationsCard } from "@/components/channels/notifications-card";
import { PasswordCard, ProfileCard, SignInsCard } from "@/components/settings/account-cards";
import { KeysCard } from "@/components/settings/keys-card";
import { listKeys } from "@/lib/access/keys";
import { listSignIns } from "@/lib/access/sign-ins";
import { config } from "@/lib/platform/config";
import { readDirectory } from "@/lib/settings/directory";

export default async function AccountPage({ params }: { params: Promise<{ org: string }> }) {
  const member = await pageMember(params);
  const { signInId } = await currentSession();
  const { members, channels, mailServerId } = await readDirectory(member.organization.id);
  const me = members.find(({ id }) => id === member.id);
  return (
    <>
      <ProfileCard />
      {me && (
        <NotificationsCard
          me={me}
          hasMailServer={!!mailServerId}
          hasSlackApp={channels.some(({ type }) => type === "slack_app")}
        />
      )}
      {!config().passwordsOff && <PasswordCard />}
      <SignInsCard signIns={await listSignIns(member)} currentId={signInId} />
      <KeysCard
        title="Personal tokens"
        description="A personal token lets you use this organization's API in your own name."
        keys={await listKeys(member, { userId: member.id })}
        create={{
          label: "New token",
          request: { kind: "member", email: member.email },
          explanation: "A token can do whatever your role can, so never give it to an agent.",
        }}
      />
    </>
  );
}
