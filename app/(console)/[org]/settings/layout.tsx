import type { ReactNode } from "react";
import { pageMember } from "@/app/_server/session";
import { PageBody } from "@/components/shell/page-body";
import { PageHeader } from "@/components/shell/page-header";

export default async function SettingsLayout(props: {
  params: Promise<{ org: string }>;
  children: ReactNode;
}) {
  const { role } = await pageMember(props.params);
  const tabs = [
    { label: "Organization", path: "settings" },
    { label: "Flags", path: "settings/flags" },
    { label: "Members", path: "settings/members" },
    ...(role === "admin" ? [{ label: "Keys", path: "settings/keys" }] : []),
    { label: "Your account", path: "settings/account" },
  ];
  return (
    <>
      <PageHeader title="Settings" tabs={tabs} />
      <PageBody>{props.children}</PageBody>
    </>
  );
}
