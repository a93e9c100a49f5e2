import { notFound } from "next/navigation";
import type { SearchParams } from "nuqs/server";
import { pageMember } from "@/app/_server/session";
import { VIEW_PAGES } from "@/components/inbox/views";
import { VIEWS } from "@/lib/escalations/vocabulary";
import { InboxPage } from "../inbox-page";

interface Props {
  params: Promise<{ org: string; view: string }>;
  searchParams: Promise<SearchParams>;
}

export default async function ViewPage({ params, searchParams }: Props) {
  const member = await pageMember(params);
  const { view: path } = await params;
  const view = VIEWS.find((name) => VIEW_PAGES[name].path === path) ?? notFound();
  return <InboxPage member={member} searchParams={searchParams} view={view} />;
}
