import { answerEscalation } from "@/lib/answering/answer";
import { findEscalation } from "@/lib/escalations/change";
import type { EscalationRow } from "@/lib/escalations/store/row";
import { groupBatch, recountFlags } from "@/lib/insights/refresh";
import { setClock } from "@/lib/platform/clock";
import { raiseEscalation } from "@/lib/raising/raise";
import { withdrawEscalation } from "@/lib/raising/withdraw";
import { isAdmitted } from "@/lib/settings/directory";
import { createRule } from "@/lib/standing-answers/manage";
import { largeRefund } from "./agents/billing";
import { type Cast, SCENARIOS, SPECIALIST } from "./cast";
import type { Dice } from "./dice";
import { pickUp } from "./pick-up";
import type { Story } from "./scenario";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const DAYS = 60;
const FIXED_DAYS_AGO = 9;
const USUAL_WAIT_MINUTES = { high: 7, normal: 70, low: 400 };

/** The background worker would get there too, but follows the clock only forwards. */
async function groupEverything(): Promise<void> {
  while (await groupBatch());
  await recountFlags();
}

class Storyteller {
  private readonly today = Date.now();

  constructor(
    private readonly cast: Cast,
    private readonly dice: Dice,
  ) {}

  private async raiseAt(ago: number, agent: string, body: object): Promise<EscalationRow> {
    setClock(new Date(this.today - ago));
    return (await raiseEscalation(this.cast.agent(agent), body)).row;
  }

  private decideAt(
    ago: number,
    { id, restrictedTo }: EscalationRow,
    story: Story,
  ): Promise<EscalationRow> {
    setClock(new Date(this.today - ago));
    const seconds = story.reviewSeconds ?? this.dice.between(6, 70);
    return answerEscalation(
      this.dice.pick(this.cast.reviewers.filter((reviewer) => isAdmitted(reviewer, restrictedTo))),
      id,
      story.answer,
      { reviewMs: Math.round(seconds * 1000) },
    );
  }

  /** One escalation from raise to end. */
  private async tellAt(ago: number): Promise<void> {
    const { cast, dice } = this;
    const scenario = dice.weighted(SCENARIOS);
    const story = scenario.tell(dice);
    const agent = cast.agent(scenario.agent);
    const expiresAt = dice.chance(0.02)
      ? new Date(this.today - ago + 10 * MINUTE).toISOString()
      : undefined;
    const row = await this.raiseAt(ago, agent.name, { ...story.raise, expiresAt });
    if (row.status === "decided") await pickUp(agent, row, dice);
    if (row.status !== "pending") return;
    if (row.assigneeType === "agent") {
      const body = dice.chance(0.45)
        ? story.answer
        : { verdict: "return", note: "This needs someone who knows the customer." };
      const answered = await answerEscalation(cast.agent(SPECIALIST), row.id, body);
      if (answered.status !== "pending") return pickUp(agent, answered, dice);
    }
    const wait = Math.min(
      ago / 2,
      -Math.log(dice.next()) * USUAL_WAIT_MINUTES[row.urgency] * MINUTE,
    );
    if (expiresAt) {
      setClock(new Date(expiresAt));
      await pickUp(agent, await findEscalation(agent, row.id), dice);
    } else if (dice.chance(0.03)) {
      setClock(new Date(this.today - ago + wait));
      await withdrawEscalation(agent, row.id, { reason: "The task was cancelled." });
    } else {
      await pickUp(agent, await this.decideAt(ago - wait, row, story), dice);
    }
  }

  async tellPast(): Promise<void> {
    for (let day = DAYS; day > 0; day -= 1) {
      if (day === FIXED_DAYS_AGO) await this.settleOneRepeat(day * DAY);
      const isWeekend = new Date(this.today - day * DAY).getDay() % 6 === 0;
      const count = isWeekend ? this.dice.between(5, 9) : this.dice.between(14, 24);
      for (let told = 0; told < count; told += 1) {
        await this.tellAt(day * DAY - (told / count) * 0.9 * DAY);
      }
    }
  }

  /** A manager's work so far: one repeat is settled, the rest is left for the visitor. */
  private async settleOneRepeat(ago: number): Promise<void> {
    setClock(new Date(this.today - ago));
    await groupEverything();
    const { admin } = this.cast;
    await createRule(admin, {
      agent: "support-triage",
      match: { question: "Should I reopen ticket {id}?" },
      answer: { answers: [{ selected: ["Reopen it"] }] },
    });
    await createRule(admin, {
      agent: "billing-bot",
      match: {
        tool: "issue_refund",
        where: [
          { path: "/amount", op: "gt", value: 0 },
          { path: "/amount", op: "lte", value: 180 },
          { path: "/currency", op: "eq", value: "EUR" },
          { path: "/notify_customer", op: "eq", value: true },
        ],
        free: ["/order_id", "/reason"],
      },
      answer: { verdict: "approve" },
      perDay: 200,
      sumPerDay: { path: "/amount", value: 20_000 },
    });
  }

  /** One of everything still waiting, and the loose ends that have views of their own. */
  async tellPresent(): Promise<void> {
    const { cast, dice } = this;
    for (const { agent, tell } of SCENARIOS) {
      const { raise: body } = tell(dice);
      const isUrgent = "urgency" in body && body.urgency === "high";
      await this.raiseAt(dice.between(3, isUrgent ? 25 : 420) * MINUTE, agent, body);
      if ("alert" in body) await this.raiseAt(2 * MINUTE, agent, tell(dice).raise);
    }
    const billing = cast.agent("billing-bot");
    const decided = async (hours: number, story: Story): Promise<EscalationRow> =>
      this.decideAt(
        (hours - 0.5) * 60 * MINUTE,
        await this.raiseAt(hours * 60 * MINUTE, billing.name, story.raise),
        story,
      );
    await decided(5, largeRefund(dice));
    await pickUp(billing, await decided(4, largeRefund(dice)), dice, true);

    const again = largeRefund(dice).raise;
    const refused = await decided(3, {
      raise: again,
      answer: { verdict: "reject", note: "Ask for a photo of the damage first." },
    });
    await this.raiseAt(50 * MINUTE, billing.name, { ...again, supersedes: refused.id });
  }
}

export async function writeHistory(cast: Cast, dice: Dice): Promise<void> {
  const storyteller = new Storyteller(cast, dice);
  try {
    await storyteller.tellPast();
    await storyteller.tellPresent();
  } finally {
    setClock(new Date());
  }
  await groupEverything();
}
