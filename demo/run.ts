import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { countEscalations } from "@/lib/answering/counts";
import { waitForOutcomes } from "@/lib/escalations/outcomes";
import { updateOrganizationPolicy } from "@/lib/escalations/update-settings";
import { inBackground } from "@/lib/platform/background";
import { raiseEscalation } from "@/lib/raising/raise";
import { ADMIN_EMAIL, assembleCast, type Cast, SCENARIOS } from "./cast";
import { Dice } from "./dice";
import { GATED_AGENT, spendBudget } from "./gates";
import { writeHistory } from "./history";
import { pickUp } from "./pick-up";

const TICK_MS = 2000;
const TICKS_BETWEEN_ARRIVALS = 12;
const MOST_PENDING = 40;

/** The agents go on raising, and collect what the visitor decides. */
async function liveOn(
  currentCast: () => Promise<Cast>,
  dice: Dice,
  stopped: AbortSignal,
): Promise<void> {
  const since = new Date();
  for (
    let tick = 1;
    await sleep(TICK_MS, true, { signal: stopped }).catch(() => false);
    tick += 1
  ) {
    const cast = await currentCast();
    for (const agent of new Set(SCENARIOS.map((scenario) => cast.agent(scenario.agent)))) {
      const { items } = await waitForOutcomes(agent, {});
      // The older ones are left as they are, to be seen in their views.
      const fresh = items.filter(({ closedAt }) => closedAt && closedAt > since);
      for (const row of fresh) await pickUp(agent, row, dice);
    }
    if (
      tick % TICKS_BETWEEN_ARRIVALS === 0 &&
      (await countEscalations(cast.admin)).inbox < MOST_PENDING
    ) {
      const { agent, tell } = dice.weighted(SCENARIOS);
      await raiseEscalation(cast.agent(agent), tell(dice).raise);
    }
  }
}

export async function runDemo(): Promise<{
  email: string;
  password: string;
  stop(): Promise<void>;
}> {
  const password = randomBytes(5).toString("hex");
  const dice = new Dice(20_270_101);
  const currentCast = await assembleCast(password);
  await writeHistory(await currentCast(), dice);
  await spendBudget((await currentCast()).agent(GATED_AGENT));
  await updateOrganizationPolicy((await currentCast()).admin, {
    twoPerson: ["update_payout_account"],
  });
  const stopping = new AbortController();
  inBackground("keep the demo going", liveOn(currentCast, dice, stopping.signal));
  return { email: ADMIN_EMAIL, password, stop: async () => stopping.abort() };
}
