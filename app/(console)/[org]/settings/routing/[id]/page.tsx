import { notFound } from "next/navigation";
import { pageMember } from "@/app/_server/session";
import { RoutingRuleForm } from "@/components/routing/rule-form";
import { routingOf } from "@/lib/routing/match";
import { routingRuleSchema } from "@/lib/routing/schema";
import { readDirectory } from "@/lib/settings/directory";

export default async function RoutingRulePage({
  params,
}: {
  params: Promise<{ org: string; id: string }>;
}) {
  const { organization } = await pageMember(params, "manager");
  const { id } = await params;
  const rule =
    id === "new"
      ? routingRuleSchema.parse({ name: "New rule" })
      : routingOf(organization).rules.find((one) => one.id === id);
  return (
    <RoutingRuleForm rule={rule ?? notFound()} directory={await readDirectory(organization.id)} />
  );
}
