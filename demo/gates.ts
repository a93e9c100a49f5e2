import type { AgentActor, MemberActor } from "@/lib/access/actor";
import { updateAgent } from "@/lib/escalations/update-settings";
import { checkCall } from "@/lib/gate/check-call";
import { reportRun } from "@/lib/gate/runs";
import { listTools } from "@/lib/gate/tools";

export const GATED_AGENT = "price-watcher";

const AT_ONCE = { seconds: 0 };

export async function setUpGate(admin: MemberActor): Promise<void> {
  await updateAgent(admin, GATED_AGENT, {
    capabilities: { fetch_page: "allow", read_catalogue: "allow", delete_listing: "deny" },
    irreversible: ["email_supplier"],
    limits: { runsPerDay: 24, costPerDay: 5, repeatedCalls: 3, loopRepeats: 3 },
  });
}

/** Works through competitors' pages until the day's budget is spent, and is left suspended. */
export async function spendBudget(agent: AgentActor): Promise<void> {
  const tools = [
    { name: "fetch_page", description: "Fetches a page through the paid proxy." },
    { name: "set_price", description: "Changes a product's price in the shop." },
    { name: "email_supplier", description: "Writes to a supplier in the shop's name." },
  ];
  await listTools(agent, { tools });
  const run = { id: "nightly-prices" };
  await reportRun(agent, { ...run, event: "start" }, AT_ONCE);
  for (let page = 1; ; page += 1) {
    const url = `https://furniture.example.com/tables?page=${page}`;
    const call = {
      key: `${run.id}/${page}`,
      action: { tool: "fetch_page", arguments: { url } },
      goal: "Compare our dining tables' prices with three competitors'.",
      cost: 0.12,
      run,
    };
    if ((await checkCall(agent, call, AT_ONCE)).result !== "allow") return;
  }
}
