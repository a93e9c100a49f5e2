import type { MemberActor } from "@/lib/access/actor";
import { saveTeam } from "@/lib/access/teams";
import { saveFallback, saveRoutingRule } from "@/lib/routing/manage";

/** Two teams, a ladder and a specialist. The demo has no channel, so it sends nothing anywhere. */
export async function setUpRouting(
  admin: MemberActor,
  [manager, ...operators]: MemberActor[],
  specialistId: string,
): Promise<void> {
  const team = async (name: string, members: (MemberActor | undefined)[]) => ({
    type: "team",
    id: await saveTeam(admin, { name, members: members.map((member) => member?.id) }),
  });
  const payments = await team("Payments", [admin, operators[0]]);
  const platform = await team("Platform", [manager, operators[1]]);
  const ladder = [{ type: "user", id: manager?.id, afterMinutes: 30 }];
  const rules = [
    {
      name: "Bank details",
      match: { tools: ["update_payout_account"] },
      owner: payments,
      restricted: true,
      runbook: "https://wiki.example.com/vendor-fraud",
    },
    { name: "Money", match: { labels: ["team=payments"] }, owner: payments, ladder },
    { name: "Production", match: { agents: ["deploy-agent"] }, owner: platform, ladder },
    {
      name: "Tricky tickets",
      match: { gaps: ["domain"] },
      specialist: { id: specialistId, minutes: 5 },
      owner: { type: "user", id: admin.id },
    },
  ];
  for (const rule of rules) await saveRoutingRule(admin, rule);
  await saveFallback(admin, { ladder });
}
