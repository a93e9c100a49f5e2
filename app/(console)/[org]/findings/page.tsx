import { pageMember } from "@/app/_server/session";
import { Findings } from "@/components/findings/findings";

export default async function FindingsPage({ params }: { params: Promise<{ org: string }> }) {
  await pageMember(params);
  return <Findings />;
}
