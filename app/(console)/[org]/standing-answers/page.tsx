import { pageMember } from "@/app/_server/session";
import { RuleList } from "@/components/standing-answers/rule-list";
import { listRules } from "@/lib/standing-answers/manage";

export default async function StandingAnswersPage({
  params,
}: {
  params: Promise<{ org: string }>;
}) {
  const rules = await listRules(await pageMember(params));
  return (
    <RuleList
      rules={rules.map(({ match, answer, ...rule }) => ({ ...rule, answers: match !== null }))}
    />
  );
}
