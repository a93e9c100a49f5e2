import type { ReactNode } from "react";
import { pageMember } from "@/app/_server/session";
import { PageBody } from "@/components/shell/page-body";
import { PageHeader, type Tab } from "@/components/shell/page-header";
import { hasRole } from "@/lib/access/roles";
import type { Role } from "@/lib/generated/prisma/enums";

const TABS: (Tab & { needs?: Role })[] = [
  { label: "Organization", path: "settings" },
  { label: "Members", path: "settings/members" },
  { label: "Teams", path: "settings/teams" },
  { label: "Routing", path: "settings/routing" },
  { label: "Channels", path: "settings/channels", needs: "admin" },
  { label: "Deliveries", path: "settings/deliveries", needs: "manager" },
  { label: "Flags", path: "settings/flags" },
  { label: "Keys", path: "settings/keys", needs: "admin" },
  { label: "Audit log", path: "settings/audit", needs: "admin" },
  { label: "Your account", path: "settings/account" },
];

export default async function SettingsLayout(props: {
  params: Promise<{ org: string }>;
  children: ReactNode;
}) {
  const { role } = await pageMember(props.params);
  const tabs = TABS.filter(({ needs = "viewer" }) => hasRole(role, needs)).map(
    ({ label, path }) => ({ label, path }),
  );
  return (
    <>
      <PageHeader title="Settings" tabs={tabs} />
      <PageBody>{props.children}</PageBody>
    </>
  );
}
