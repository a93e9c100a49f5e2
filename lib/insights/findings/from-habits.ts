import type { Filter } from "../../escalations/schema/filter";
import { type Gap, Prisma } from "../../generated/prisma/client";
import { itemsOf, type Measurer } from "../measure";
import { type Cost, costOf, costsBy } from "./cost";
import type { Found } from "./schema";

const { sql } = Prisma;

// Each habit needs at least this many cases, and this share of the agent's volume.
const DOMINANT = { least: 15, share: 0.7 };
const URGENT = { least: 10, share: 0.8 };
const POOR = { least: 3, share: 0.1 };

const GAP_FIXES: Record<Gap, { lacks: string; text: string }> = {
  authority: {
    lacks: "it may not decide",
    text: "You may decide these yourself, without asking: ",
  },
  information: {
    lacks: "it lacks information",
    text: "Before asking, look here, and otherwise assume these defaults: ",
  },
  domain: {
    lacks: "the matter is outside its field",
    text: "Hand these kinds of task on as follows, without asking: ",
  },
  capability: {
    lacks: "it is not able to do the work",
    text: "When you cannot do one of these, do this instead: ",
  },
};

type Habit = Cost & { name: string };

/** Findings about how an agent escalates, whatever it asks. */
export async function habits(measurer: Measurer, recent: Filter): Promise<Found[]> {
  const name = sql`a.name`;
  const [volumes, gaps, checks, urgent, poor] = await Promise.all([
    measurer.measure<{ name: string; count: number }>({
      filter: recent,
      by: { name },
      columns: { count: measurer.count() },
    }),
    // An approval's gap is authority by default, which says nothing about the agent.
    costsBy<Habit & { gap: Gap | null; telling: number }>(
      measurer,
      recent,
      { name, gap: sql`e.gap` },
      {
        telling: sql`(count(*) FILTER (WHERE e.kind <> 'approval' OR e.gap <> 'authority'))::int`,
      },
    ),
    costsBy<Habit & { group: string | null; title: string }>(
      measurer,
      { ...recent, kind: "alert" },
      { name, group: sql`g.id`, title: sql`g.title` },
    ),
    costsBy<Habit>(measurer, { ...recent, urgency: "high" }, { name }),
    costsBy<Habit>(measurer, { ...recent, only: "poor_context" }, { name }),
  ]);
  const totals = new Map(volumes.map((volume) => [volume.name, volume.count]));

  function finding(
    habit: Habit,
    bar: typeof URGENT,
    filter: Filter,
    says: (share: string) => Pick<Found, "flag" | "title" | "reason" | "fix">,
  ): Found[] {
    const total = totals.get(habit.name) ?? 0;
    if (habit.count < bar.least || habit.count < bar.share * total) return [];
    const said = says(`${habit.count} of its ${total} recent escalations`);
    const id = [said.flag, habit.name, filter.gap ?? filter.group].filter(Boolean).join(":");
    return [
      {
        id,
        ...said,
        ...costOf(habit),
        items: itemsOf({ ...recent, agent: habit.name, ...filter }),
      },
    ];
  }

  return [
    ...gaps.flatMap(({ gap, telling, ...habit }) =>
      gap && 2 * telling > habit.count
        ? finding(habit, DOMINANT, { gap }, (share) => ({
            flag: "dominant_cause",
            title: `${habit.name} mostly stops for one reason`,
            reason: `In ${share}, ${GAP_FIXES[gap].lacks}.`,
            fix: { type: "instruction", text: GAP_FIXES[gap].text },
          }))
        : [],
    ),
    ...checks.flatMap(({ group, title, ...habit }) =>
      group
        ? finding(habit, DOMINANT, { group }, (share) => ({
            flag: "dominant_cause",
            title: `${habit.name} mostly trips one check`,
            reason: `${share} are the alert "${title}".`,
            fix: {
              type: "instruction",
              text: `You keep tripping this check: ${title}. Plan your work to stay within it.`,
            },
          }))
        : [],
    ),
    ...urgent.flatMap((habit) =>
      finding(habit, URGENT, { urgency: "high" }, (share) => ({
        flag: "mostly_urgent",
        title: `${habit.name} marks nearly everything urgent`,
        reason: `${share} had high urgency, which buries the real emergencies.`,
        fix: {
          type: "instruction",
          text: "Use high urgency only when waiting four hours would do lasting harm.",
        },
      })),
    ),
    ...poor.flatMap((habit) =>
      finding(habit, POOR, { only: "poor_context" }, (share) => ({
        flag: "poor_context",
        title: `${habit.name} gives poor context`,
        reason: `Reviewers said so of ${share}.`,
        fix: { type: "require_evidence" },
      })),
    ),
  ];
}
