import { forPage, pageMember } from "@/app/_server/session";
import { GroupEditor } from "@/components/groups/group-editor";
import { readGroup } from "@/lib/insights/grouping/browse";

export default async function GroupPage({
  params,
}: {
  params: Promise<{ org: string; id: string }>;
}) {
  const member = await pageMember(params);
  return <GroupEditor group={await forPage(readGroup(member, (await params).id))} />;
}
