import { notFound } from "next/navigation";
import { pageMember } from "@/app/_server/session";
import { Dashboard } from "@/components/dashboards/dashboard";
import { SECTIONS } from "@/lib/insights/metrics/schema";

export default async function DashboardPage({
  params,
}: {
  params: Promise<{ org: string; section: string }>;
}) {
  await pageMember(params);
  const { section } = await params;
  return <Dashboard section={SECTIONS.find((name) => name === section) ?? notFound()} />;
}
