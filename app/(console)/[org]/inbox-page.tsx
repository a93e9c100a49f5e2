import { createLoader, type SearchParams } from "nuqs/server";
import { toActionResult } from "@/app/_server/act";
import { FILTERS, listQueryOf } from "@/components/inbox/filters";
import { Inbox, type InboxProps } from "@/components/inbox/inbox";
import type { MemberActor } from "@/lib/access/actor";
import { listSummaries } from "@/lib/escalations/list";
import { stringifyJson } from "@/lib/platform/json/stringify";

const loadFilters = createLoader(FILTERS);

interface Props extends Omit<InboxProps, "initial"> {
  member: MemberActor;
  searchParams: Promise<SearchParams>;
}

/** An inbox with its first page already read. */
export async function InboxPage({ member, searchParams, ...inbox }: Props) {
  const query = listQueryOf(inbox, await loadFilters(searchParams));
  const listed = await toActionResult(async () =>
    listSummaries(member, Object.fromEntries(new URLSearchParams(query))),
  );
  const page = listed.ok ? JSON.parse(stringifyJson(listed.value)) : undefined;
  return <Inbox key={`${inbox.view} ${inbox.agent}`} {...inbox} initial={{ query, page }} />;
}
