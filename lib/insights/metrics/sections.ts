import type { Filter } from "../../escalations/schema/filter";
import { Prisma } from "../../generated/prisma/client";
import { HOUR_MS } from "../../platform/clock";
import { db } from "../../platform/db";
import { directoryOf } from "../../settings/directory";
import { ruleTexts } from "../../standing-answers/manage";
import { aggregateFacts, countWhere } from "../aggregate";
import { groupsWithIds } from "../grouping/browse";
import { toListQuery } from "../list-query";
import { MOST_ROWS } from "./breakdown-query";
import { countBy, rateOverridesBy } from "./breakdowns";
import { closedIn, type MetricsScope, type Period, pendingAtEnd, raisedIn } from "./period";
import type { Metrics, Slice } from "./schema";
import { CLOSED } from "./timeline";

const { sql, join } = Prisma;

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

function ageBands({ to }: Period): { label: string; filter: Filter }[] {
  const hoursBefore = (hours = 0): Date => new Date(Math.max(0, to.getTime() - hours * HOUR_MS));
  return AGES.map(([label, hours], index) => ({
    label,
    filter: {
      from: Number.isFinite(hours) ? hoursBefore(hours) : undefined,
      to: hoursBefore(AGES[index - 1]?.[1]),
    },
  }));
}

async function describeOldest(ids: string[], at: Date): Promise<Section<"backlog">["oldest"]> {
  const found = await db().escalation.findMany({
    where: { id: { in: ids } },
    select: { id: true, title: true, createdAt: true, agent: { select: { name: true } } },
    orderBy: { id: "asc" },
  });
  return found.map(({ id, title, agent, createdAt }) => ({
    id,
    title,
    agent: agent.name,
    age: (at.getTime() - createdAt.getTime()) / 1000,
  }));
}

interface BacklogSummary {
  countsByAge: number[];
  unassigned: number;
  oldestIds: string[] | null;
}

export async function countBacklog({
  member,
  agent,
  period,
}: MetricsScope): Promise<Section<"backlog">> {
  const pending = { agent, ...pendingAtEnd(period) };
  const bands = ageBands(period);
  const [[summary], { byUrgency, byAgent, byPerson, byTeam }] = await Promise.all([
    aggregateFacts(member, {
      filter: pending,
      columns: {
        countsByAge: sql`ARRAY[${join(bands.map(({ filter }) => countWhere(filter)))}]`,
        unassigned: countWhere({ assigned: "nobody" }),
        oldestIds: sql`(array_agg(e.id ORDER BY e.id))[1:${OLDEST_LISTED}]`,
      },
    }),
    countBy(member, pending, {
      byUrgency: { by: "urgency" },
      byAgent: { by: "agent" },
      byPerson: { by: "assignee", among: { assigned: "a_person" } },
      byTeam: { by: "assignee", among: { assigned: "a_team" } },
    }),
  ]);
  const { countsByAge, unassigned, oldestIds } = summary as BacklogSummary;
  const sliceOf = (label: string, filter: Filter, count = 0): Slice => ({
    label,
    count,
    items: toListQuery({ ...pending, ...filter }),
  });
  const nobody = sliceOf("Unassigned", { assigned: "nobody" }, unassigned);
  return {
    byAge: bands.map(({ label, filter }, index) => sliceOf(label, filter, countsByAge[index])),
    byUrgency,
    byAgent,
    byAssignee: unassigned > 0 ? [...byPerson, nobody] : byPerson,
    byTeam,
    oldest: await describeOldest(oldestIds ?? [], period.to),
  };
}

export async function countOverrides({
  member,
  agent,
  period,
}: MetricsScope): Promise<Section<"overrides">> {
  const closed = { agent, ...closedIn(period) };
  // Two passes, since all eight together would make nearly a subtotal for each escalation.
  const [{ byWay, ...bySubject }, byCircumstance] = await Promise.all([
    rateOverridesBy(member, closed, {
      byWay: { by: "way", among: CLOSED.overridden },
      byAgent: { by: "agent" },
      byTool: { by: "tool" },
      byGap: { by: "gap" },
    }),
    rateOverridesBy(member, closed, {
      byLabel: { by: "label" },
      byReviewer: { by: "decidedBy" },
      byReviewTime: { by: "reviewBand" },
      byConfidence: { by: "confidenceBand" },
    }),
  ]);
  return {
    byWay: byWay.map(({ label, of, items }) => ({ label, count: of, items })),
    ...bySubject,
    ...byCircumstance,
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

async function countTopRepeats({ member, agent, period }: MetricsScope): Promise<Slice[]> {
  const filter: Filter = { agent, ...raisedIn(period), only: "for_people" };
  const rows = await aggregateFacts<{ group: string; count: number }>(member, {
    filter,
    where: sql`e."groupId" IS NOT NULL`,
    groupBy: { group: sql`e."groupId"` },
    columns: { count: countWhere() },
    minCount: 2,
    top: MOST_ROWS,
  });
  const groups = await groupsWithIds(rows.map(({ group }) => group));
  return rows.map(({ group, count }) => ({
    label: groups.get(group)?.title ?? group,
    count,
    items: toListQuery({ ...filter, group }),
  }));
}

export async function countVolume(scope: MetricsScope): Promise<Section<"volume">> {
  const { member, agent, period } = scope;
  const [topRepeats, raised, closed, rules, { agents }] = await Promise.all([
    countTopRepeats(scope),
    countBy(
      member,
      { agent, ...raisedIn(period) },
      {
        byKind: { by: "kind" },
        byGap: { by: "gap" },
        byAgent: { by: "agent" },
        resolvedBySpecialist: { by: "specialist", among: { only: "agent_decisions" } },
        bouncedBySpecialist: { by: "specialist", among: { only: "bounced" } },
      },
    ),
    countBy(
      member,
      { agent, ...closedIn(period) },
      {
        expiredByAgent: { by: "agent", among: CLOSED.expired },
        byStandingAnswer: { by: "decidedBy", among: CLOSED.ruleDecisions },
      },
    ),
    ruleTexts(member),
    directoryOf(member.organization.id),
  ]);
  const volume = { ...raised, ...closed };
  const agentName = (id: string): string | undefined => agents.find((one) => one.id === id)?.name;
  return {
    ...volume,
    topRepeats,
    resolvedBySpecialist: relabelled(volume.resolvedBySpecialist, "specialist", agentName),
    bouncedBySpecialist: relabelled(volume.bouncedBySpecialist, "specialist", agentName),
    byStandingAnswer: relabelled(volume.byStandingAnswer, "decidedBy", (id) => rules.get(id)),
  };
}
