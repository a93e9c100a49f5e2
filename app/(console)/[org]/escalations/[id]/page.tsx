import { redirect } from "next/navigation";
import { forPage, pageMember } from "@/app/_server/session";
import { findEscalation } from "@/lib/escalations/change";

/** An escalation's lasting address, which opens it in whichever list it is now in. */
export default async function EscalationPage({
  params,
}: {
  params: Promise<{ org: string; id: string }>;
}) {
  const member = await pageMember(params);
  const { id, status, snoozedUntil } = await forPage(findEscalation(member, (await params).id));
  const list = status !== "pending" ? "history" : snoozedUntil ? "snoozed" : "inbox";
  redirect(`/${encodeURIComponent(member.organization.slug)}/${list}?id=${id}`);
}
