import type { Filter } from "../escalations/schema/filter";
import type { Gap } from "../generated/prisma/client";
import { groupsWithIds } from "../insights/grouping/browse";
import type { Rows } from "../insights/ledger/rows";
import type { Picked } from "../insights/metrics/activity";
import { costOf } from "./cost";
import { fixForTripping } from "./from-flags";
import type { Found } from "./schema";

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

type Says = (share: string) => Pick<Found, "flag" | "title" | "reason" | "fix">;

async function habitsOf(agent: string, own: Rows, recent: Picked): Promise<Found[]> {
  function finding(bar: typeof URGENT, filter: Filter, says: Says): Found[] {
    const rows = own.where(filter);
    if (rows.size < bar.least || rows.size < bar.share * own.size) return [];
    const said = says(`${rows.size} of the agent's ${own.size} recent escalations`);
    const id = [said.flag, agent, filter.gap ?? filter.group].filter(Boolean).join(":");
    return [
      { id, agent, ...said, ...costOf(rows), items: recent.itemsWhere({ agent, ...filter }) },
    ];
  }

  function dominantGap(): Found[] {
    const [top] = own.split("gap", { most: 1 });
    if (!top || top.value === "none") return [];
    const gap = top.value as Gap;
    // An approval's gap is authority by default, which says nothing about the agent.
    if (gap === "authority" && 2 * top.rows.count({ kind: "approval" }) >= top.rows.size) return [];
    return finding(DOMINANT, { gap }, (share) => ({
      flag: "dominant_cause",
      title: `${agent} mostly stops for one reason`,
      reason: `${share} were raised because ${GAP_FIXES[gap].lacks}.`,
      fix: { type: "instruction", text: GAP_FIXES[gap].text },
    }));
  }

  async function dominantCheck(): Promise<Found[]> {
    const alerts = own.where({ kind: "alert" });
    const [top] =
      alerts.size >= DOMINANT.share * own.size ? alerts.split("group", { most: 1 }) : [];
    if (!top) return [];
    const group = top.value;
    const title = (await groupsWithIds([group])).get(group)?.title ?? "";
    return finding(DOMINANT, { group }, (share) => ({
      flag: "dominant_cause",
      title: `${agent} mostly trips one check`,
      reason: `${share} are the alert "${title}".`,
      fix: fixForTripping(title),
    }));
  }

  return [
    ...dominantGap(),
    ...(await dominantCheck()),
    ...finding(URGENT, { urgency: "high" }, (share) => ({
      flag: "mostly_urgent",
      title: `${agent} marks nearly everything urgent`,
      reason: `${share} had high urgency, which buries the real emergencies.`,
      fix: {
        type: "instruction",
        text: "Use high urgency only when waiting four hours would do lasting harm.",
      },
    })),
    ...finding(POOR, { only: "poor_context" }, (share) => ({
      flag: "poor_context",
      title: `${agent} gives poor context`,
      reason: `Reviewers marked ${share} as having poor context.`,
      fix: { type: "require_evidence" },
    })),
    ...finding(POOR, { only: "misread_input" }, (share) => ({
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
export async function habits(recent: Picked): Promise<Found[]> {
  const agents = recent.rows.split("agent");
  return (await Promise.all(agents.map(({ value, rows }) => habitsOf(value, rows, recent)))).flat();
}
