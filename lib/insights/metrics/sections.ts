import type { MemberActor } from "../../access/actor";
import { db } from "../../platform/db";
import { directoryOf } from "../../settings/directory";
import { ruleTexts } from "../../standing-answers/manage";
import { groupsWithIds } from "../grouping/browse";
import type { Activity } from "./activity";
import type { Metrics, Slice } from "./schema";
import { countsBy, ratesBy } from "./slices";
import { CLOSED } from "./totals";

const HOUR_MS = 3_600_000;
const OLDEST_LISTED = 10;

const AGES: [label: string, upToHours: number][] = [
  ["Under 15 min", 0.25],
  ["15 min to 1 h", 1],
  ["1 to 4 h", 4],
  ["4 to 24 h", 24],
  ["1 to 7 d", 168],
  ["Over 7 d", Number.POSITIVE_INFINITY],
];

type Section<Name extends keyof Metrics> = NonNullable<Metrics[Name]>;

function byAge({ period, pending }: Activity): Slice[] {
  const hoursBefore = (hours = 0): Date =>
    new Date(Math.max(0, period.to.getTime() - hours * HOUR_MS));
  return AGES.map(([label, hours], index) => {
    const { rows, items } = pending.where({
      from: Number.isFinite(hours) ? hoursBefore(hours) : undefined,
      to: hoursBefore(AGES[index - 1]?.[1]),
    });
    return { label, count: rows.size, items };
  });
}

function byAssignee({ pending }: Activity): Slice[] {
  const people = countsBy(pending.where({ assigned: "a_person" }), "assignee");
  const { rows, items } = pending.where({ assigned: "nobody" });
  return rows.size > 0 ? [...people, { label: "Unassigned", count: rows.size, items }] : people;
}

async function oldest({
  period,
  pending: { rows },
}: Activity): Promise<Section<"backlog">["oldest"]> {
  const cut = rows.values("createdAt").sort()[OLDEST_LISTED - 1];
  const found = await db().escalation.findMany({
    where: { id: { in: rows.within("createdAt", 0, cut).ids().slice(0, OLDEST_LISTED) } },
    select: { id: true, title: true, createdAt: true, agent: { select: { name: true } } },
    orderBy: { id: "asc" },
  });
  return found.map(({ id, title, agent, createdAt }) => {
    return {
      id,
      title,
      agent: agent.name,
      age: (period.to.getTime() - createdAt.getTime()) / 1000,
    };
  });
}

// Each section counts before it awaits anything, so that all of its figures are of one instant.

export async function backlogOf(activity: Activity): Promise<Section<"backlog">> {
  const { pending } = activity;
  return {
    byAge: byAge(activity),
    byUrgency: countsBy(pending, "urgency"),
    byAgent: countsBy(pending, "agent"),
    byAssignee: byAssignee(activity),
    byTeam: countsBy(pending.where({ assigned: "a_team" }), "assignee"),
    oldest: await oldest(activity),
  };
}

export function overridesOf({ closed }: Activity): Section<"overrides"> {
  const suggested = closed.where(CLOSED.suggested);
  return {
    byWay: countsBy(closed.where(CLOSED.overridden), "way"),
    byAgent: ratesBy(suggested, "agent"),
    byTool: ratesBy(suggested, "tool"),
    byGap: ratesBy(suggested, "gap"),
    byLabel: ratesBy(suggested, "label"),
    byReviewer: ratesBy(suggested, "decidedBy"),
    byReviewTime: ratesBy(suggested, "reviewBand"),
    byConfidence: ratesBy(suggested, "confidenceBand"),
  };
}

function relabelled(
  slices: Slice[],
  filter: string,
  labelOf: (id: string) => string | undefined,
): Slice[] {
  return slices.map((slice) => ({
    ...slice,
    label: labelOf(slice.items[filter] ?? "") ?? slice.label,
  }));
}

export async function volumeOf(
  { raised, closed }: Activity,
  member: MemberActor,
): Promise<Section<"volume">> {
  const volume = {
    byKind: countsBy(raised, "kind"),
    byGap: countsBy(raised, "gap"),
    byAgent: countsBy(raised, "agent"),
    topRepeats: countsBy(raised.where({ only: "for_people" }), "group", 2),
    expiredByAgent: countsBy(closed.where(CLOSED.expired), "agent"),
    resolvedBySpecialist: countsBy(raised.where({ only: "agent_decisions" }), "specialist"),
    bouncedBySpecialist: countsBy(raised.where({ only: "bounced" }), "specialist"),
    byStandingAnswer: countsBy(closed.where(CLOSED.ruleDecisions), "decidedBy"),
  };
  const [groups, rules, { agents }] = await Promise.all([
    groupsWithIds(volume.topRepeats.map(({ items }) => items.group ?? "")),
    ruleTexts(member),
    directoryOf(member.organization.id),
  ]);
  const agentName = (id: string): string | undefined =>
    agents.find((agent) => agent.id === id)?.name;
  return {
    ...volume,
    topRepeats: relabelled(volume.topRepeats, "group", (id) => groups.get(id)?.title),
    resolvedBySpecialist: relabelled(volume.resolvedBySpecialist, "specialist", agentName),
    bouncedBySpecialist: relabelled(volume.bouncedBySpecialist, "specialist", agentName),
    byStandingAnswer: relabelled(volume.byStandingAnswer, "decidedBy", (id) => rules.get(id)),
  };
}
