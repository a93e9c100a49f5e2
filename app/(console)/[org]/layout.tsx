import type { ReactNode } from "react";
import { pageMember } from "@/app/_server/session";
import { PageRefresher } from "@/components/shell/page-refresher";
import { Shell } from "@/components/shell/shell";
import { WorkspaceProvider } from "@/components/shell/workspace";
import { listOrganizationsOf } from "@/lib/access/organizations";
import { countEscalations } from "@/lib/answering/counts";
import { config } from "@/lib/platform/config";

export default async function ConsoleLayout(props: {
  params: Promise<{ org: string }>;
  children: ReactNode;
}) {
  const member = await pageMember(props.params);
  const { organization, role, teamIds, ...person } = member;
  const [organizations, counts] = await Promise.all([
    listOrganizationsOf(person),
    countEscalations(member),
  ]);
  const workspace = {
    org: organization.slug,
    organizations,
    person,
    role,
    url: config().url,
    counts,
  };
  return (
    <WorkspaceProvider key={organization.id} workspace={workspace}>
      <PageRefresher />
      <Shell>{props.children}</Shell>
    </WorkspaceProvider>
  );
}
