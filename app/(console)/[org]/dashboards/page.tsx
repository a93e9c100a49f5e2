import { redirect } from "next/navigation";
import { pageMember } from "@/app/_server/session";

export default async function DashboardsPage({ params }: { params: Promise<{ org: string }> }) {
  const { organization } = await pageMember(params);
  redirect(`/${encodeURIComponent(organization.slug)}/dashboards/overview`);
}
