import { pageMember } from "@/app/_server/session";
import { MaskingCard } from "@/components/settings/masking-card";
import { OrganizationCard } from "@/components/settings/organization-card";
import { RetentionCard } from "@/components/settings/retention-card";

export default async function OrganizationSettingsPage({
  params,
}: {
  params: Promise<{ org: string }>;
}) {
  const { name, hiddenPaths, hideEmails, hidePhones, retentionDays } = (await pageMember(params))
    .organization;
  return (
    <>
      <OrganizationCard name={name} />
      <MaskingCard policy={{ hiddenPaths, hideEmails, hidePhones }} />
      <RetentionCard days={retentionDays} />
    </>
  );
}
