import { createLoader, parseAsString, type SearchParams } from "nuqs/server";
import { forPage, pageMember } from "@/app/_server/session";
import { RuleForm } from "@/components/standing-answers/rule-form";
import { BLANK_DRAFT, draftRule, type RuleDraft } from "@/lib/insights/draft-rule";

const loadOrigin = createLoader({
  from: parseAsString,
  instruction: parseAsString,
  agent: parseAsString,
  finding: parseAsString,
});

interface Props {
  params: Promise<{ org: string }>;
  searchParams: Promise<SearchParams>;
}

export default async function NewStandingAnswerPage({ params, searchParams }: Props) {
  const member = await pageMember(params, "manager");
  const { from, instruction, agent, finding } = await loadOrigin(searchParams);
  const blank: RuleDraft = instruction
    ? { ...BLANK_DRAFT, type: "instruction", instruction }
    : BLANK_DRAFT;
  const draft = from ? await forPage(draftRule(member, from)) : blank;
  return (
    <RuleForm
      draft={{ ...draft, agent: agent ?? draft.agent }}
      finding={finding ?? draft.finding}
    />
  );
}
