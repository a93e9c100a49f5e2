import { pageMember } from "@/app/_server/session";
import { TargetsCard, ThresholdsCard, ToolListCard } from "@/components/settings/flag-cards";
import { ModelCard } from "@/components/settings/model-card";
import { modelStatus } from "@/lib/insights/meaning/status";
import { targetsOf, thresholdsOf } from "@/lib/settings/thresholds";

export default async function FlagSettingsPage({ params }: { params: Promise<{ org: string }> }) {
  const { organization } = await pageMember(params);
  return (
    <>
      <TargetsCard targets={targetsOf(organization)} />
      <ThresholdsCard thresholds={thresholdsOf(organization)} />
      <ToolListCard list="alwaysReview" tools={organization.alwaysReview} />
      <ToolListCard list="twoPerson" tools={organization.twoPerson} />
      <ModelCard status={modelStatus().current} />
    </>
  );
}
