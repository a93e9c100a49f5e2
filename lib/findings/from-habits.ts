import type { Filter } from "../escalations/schema/filter";
import { GAPS } from "../escalations/vocabulary";
import { type Gap, Prisma } from "../generated/prisma/client";
import { ALL_ROWS, aggregateFacts, countWhere } from "../insights/aggregate";
import { groupsWithIds } from "../insights/grouping/browse";
import { toListQuery } from "../insights/list-query";
import type { FindingContext } from "./context";
import { type Cost, costColumns, costWhere } from "./cost";
import { fixForTripping } from "./from-flags";
import type { DetectedFinding } from "./schema";

const { sql } = Prisma;

// Each habit needs at least this many cases, and this share of the agent's volume.
const DOMINANT = { least: 15, share: 0.7 };
const URGENT = { least: 10, share: 0.8 };
const POOR = { least: 3, share: 0.1 };

const GAP_FIXES: Record<Gap, { lacks: string; text: string }> = {
  authority: {
    lacks: "it is not allowed to decide",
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

type Says = (share: string) => Pick<DetectedFinding, "flag" | "title" | "reason" | "fix">;

/** The escalations that show each habit. */
const HABIT_FILTERS = {
  ...(Object.fromEntries(GAPS.map((gap) => [gap, { gap }])) as Record<Gap, Filter>),
  urgent: { urgency: "high" },
  poorContext: { only: "poor_context" },
  misreadInput: { only: "misread_input" },
} satisfies Record<string, Filter>;

type Habit = keyof typeof HABIT_FILTERS;

/** One agent's recent escalations, and the cost of those that show each habit. */
interface AgentHabits extends Record<Habit, Cost> {
  agent: string;
  total: number;
  authorityApprovals: number;
}

/** One agent's alerts from one check. */
interface TrippedCheck extends Cost {
  agent: string;
  group: string;
}

async function describeHabits(
  own: AgentHabits,
  checks: TrippedCheck[],
  recent: Filter,
): Promise<DetectedFinding[]> {
  const { agent, total } = own;
  const reaches = (bar: typeof URGENT, { count }: Cost): boolean =>
    count >= bar.least && count >= bar.share * total;

  function describe(cost: Cost, filter: Filter, says: Says): DetectedFinding {
    const said = says(`${cost.count} of the agent's ${total} recent escalations`);
    const id = [said.flag, agent, filter.gap ?? filter.group].filter(Boolean).join(":");
    return { id, agent, ...said, ...cost, items: toListQuery({ ...recent, agent, ...filter }) };
  }

  function finding(bar: typeof URGENT, habit: Habit, says: Says): DetectedFinding[] {
    return reaches(bar, own[habit]) ? [describe(own[habit], HABIT_FILTERS[habit], says)] : [];
  }

  function dominantGap(gap: Gap): DetectedFinding[] {
    // An approval's gap is authority by default, which says nothing about the agent.
    if (gap === "authority" && 2 * own.authorityApprovals >= own.authority.count) return [];
    return finding(DOMINANT, gap, (share) => ({
      flag: "dominant_cause",
      title: `${agent} mostly stops for one reason`,
      reason: `${share} were raised because ${GAP_FIXES[gap].lacks}.`,
      fix: { type: "instruction", text: GAP_FIXES[gap].text },
    }));
  }

  async function dominantCheck(): Promise<DetectedFinding[]> {
    const check = checks.find((one) => reaches(DOMINANT, one));
    if (!check) return [];
    const { group, ...cost } = check;
    const title = (await groupsWithIds([group])).get(group)?.title ?? "";
    return [
      describe(cost, { group }, (share) => ({
        flag: "dominant_cause",
        title: `${agent} mostly trips one check`,
        reason: `${share} are the alert "${title}".`,
        fix: fixForTripping(title),
      })),
    ];
  }

  return [
    ...GAPS.flatMap(dominantGap),
    ...(await dominantCheck()),
    ...finding(URGENT, "urgent", (share) => ({
      flag: "mostly_urgent",
      title: `${agent} marks nearly everything urgent`,
      reason: `${share} had high urgency, which buries the real emergencies.`,
      fix: {
        type: "instruction",
        text: "Use high urgency only when waiting four hours would do lasting harm.",
      },
    })),
    ...finding(POOR, "poorContext", (share) => ({
      flag: "poor_context",
      title: `${agent} gives poor context`,
      reason: `Reviewers marked ${share} as having poor context.`,
      fix: { type: "require_evidence" },
    })),
    ...finding(POOR, "misreadInput", (share) => ({
      flag: "misread_input",
      title: `${agent} keeps misreading its input`,
      reason: `In ${share}, reviewers found that the agent's account did not match the input.`,
      fix: {
        type: "instruction",
        text: "Before you escalate, read the original input again. Check every name, number and date in your summary against it.",
      },
    })),
  ];
}

/** Findings about how an agent escalates, whatever it asks. */
export async function findHabits({ member, recent }: FindingContext): Promise<DetectedFinding[]> {
  const costs = Object.entries(HABIT_FILTERS).map(([habit, filter]) => [habit, costWhere(filter)]);
  const [agents, checks] = await Promise.all([
    aggregateFacts<AgentHabits>(member, {
      filter: recent,
      groupBy: { agent: sql`a.name` },
      columns: {
        total: countWhere(),
        authorityApprovals: countWhere({ gap: "authority", kind: "approval" }),
        ...Object.fromEntries(costs),
      },
      top: ALL_ROWS,
    }),
    aggregateFacts<TrippedCheck>(member, {
      filter: { ...recent, kind: "alert" },
      where: sql`e."groupId" IS NOT NULL`,
      groupBy: { agent: sql`a.name`, group: sql`e."groupId"` },
      columns: costColumns(),
      minCount: DOMINANT.least,
    }),
  ]);
  const found = agents.map((own) => {
    const ownChecks = checks.filter(({ agent }) => agent === own.agent);
    return describeHabits(own, ownChecks, recent);
  });
  return (await Promise.all(found)).flat();
}
