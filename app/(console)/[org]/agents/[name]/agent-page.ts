import type { SearchParams } from "nuqs/server";
import { forPage, pageMember } from "@/app/_server/session";
import type { MemberActor } from "@/lib/access/actor";
import { findAgent } from "@/lib/access/agents";
import type { Agent } from "@/lib/generated/prisma/client";

export interface AgentPageProps {
  params: Promise<{ org: string; name: string }>;
  searchParams: Promise<SearchParams>;
}

export async function pageAgent({
  params,
}: AgentPageProps): Promise<{ member: MemberActor; agent: Agent }> {
  const member = await pageMember(params);
  return { member, agent: await forPage(findAgent(member, (await params).name)) };
}
