import { createLoader, parseAsString, type SearchParams } from "nuqs/server";
import { forPage, pageMember } from "@/app/_server/session";
import { RuleForm } from "@/components/standing-answers/rule-form";
import { draftFromFinding } from "@/lib/findings/draft-from-finding";
import { BLANK_DRAFT, draftRule } from "@/lib/insights/draft-rule";

const loadOrigin = createLoader({ from: parseAsString, finding: parseAsString });

interface Props {
  params: Promise<{ org: string }>;
  searchParams: Promise<SearchParams>;
}

export default async function NewStandingAnswerPage({ params, searchParams }: Props) {
  const member = await pageMember(params, "manager");
  const { from, finding } = await loadOrigin(searchParams);
  if (finding) return <RuleForm draft={await forPage(draftFromFinding(member, finding))} />;
  return <RuleForm draft={from ? await forPage(draftRule(member, from)) : BLANK_DRAFT} />;
}
