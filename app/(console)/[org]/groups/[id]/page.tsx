import { redirect } from "next/navigation";
import { forPage, pageMember } from "@/app/_server/session";
import { GroupEditor } from "@/components/groups/group-editor";
import { readGroup } from "@/lib/insights/grouping/browse";

export default async function GroupPage({
  params,
}: {
  params: Promise<{ org: string; id: string }>;
}) {
  const member = await pageMember(params);
  const { org, id } = await params;
  const group = await forPage(readGroup(member, id));
  if (group.id !== id) redirect(`/${org}/groups/${group.id}`);
  return <GroupEditor group={group} />;
}
