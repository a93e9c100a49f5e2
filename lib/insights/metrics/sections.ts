import { SUMMARIES, type Summary } from "../../escalations/list";
import { listRules } from "../../escalations/standing-answers/manage";
import { whereOf } from "../../escalations/store/filters";
import { readPage } from "../../escalations/store/page";
import { itemsOf, type Measurer } from "../measure";
import { closedIn, type Period, pendingAtEnd, raisedIn } from "./period";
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

async function allOf<Shape extends Record<string, Promise<unknown>>>(
  parts: Shape,
): Promise<{ [Name in keyof Shape]: Awaited<Shape[Name]> }> {
  const values = await Promise.all(Object.values(parts));
  return Object.fromEntries(
    Object.keys(parts).map((name, index) => [name, values[index]]),
  ) as never;
}

async function byAge(measurer: Measurer, period: Period): Promise<Slice[]> {
  const hoursBefore = (hours = 0): Date =>
    new Date(Math.max(0, period.to.getTime() - hours * HOUR_MS));
  const bands = AGES.map(([label, hours], index) => ({
    label,
    filter: {
      from: Number.isFinite(hours) ? hoursBefore(hours) : undefined,
      to: hoursBefore(AGES[index - 1]?.[1]),
    },
  }));
  const counts = await measurer.total<Record<string, number>>(
    pendingAtEnd(period),
    Object.fromEntries(bands.map(({ label, filter }) => [label, measurer.count(filter)])),
  );
  return bands.map(({ label, filter }) => ({
    label,
    count: counts[label] ?? 0,
    items: itemsOf({ ...pendingAtEnd(period), ...filter }),
  }));
}

async function oldest(
  { actor }: Measurer,
  period: Period,
): Promise<NonNullable<Metrics["backlog"]>["oldest"]> {
  const conditions = [whereOf(actor, { ...pendingAtEnd(period), test: false })];
  const { items } = await readPage<Summary>({
    ...SUMMARIES,
    conditions,
    order: { direction: "ASC" },
    limit: OLDEST_LISTED,
  });
  return items.map(({ id, title, agentName, createdAt }) => ({
    id,
    title,
    agent: agentName,
    age: (period.to.getTime() - createdAt.getTime()) / 1000,
  }));
}

async function byAssignee(measurer: Measurer, period: Period): Promise<Slice[]> {
  const people = await countsBy(
    measurer,
    { ...pendingAtEnd(period), assigned: "a_person" },
    "assignee",
  );
  const unassigned = { ...pendingAtEnd(period), assigned: "nobody" } as const;
  const { count } = await measurer.total<{ count: number }>(unassigned, {
    count: measurer.count(),
  });
  return count > 0
    ? [...people, { label: "Unassigned", count, items: itemsOf(unassigned) }]
    : people;
}

async function byStandingAnswer(measurer: Measurer, period: Period): Promise<Slice[]> {
  const slices = await countsBy(
    measurer,
    { ...closedIn(period), ...CLOSED.ruleDecisions },
    "decidedBy",
  );
  const rules = slices.length > 0 ? await listRules(measurer.actor) : [];
  return slices.map((slice) => ({
    ...slice,
    label: rules.find(({ id }) => id === slice.items.decidedBy)?.text ?? slice.label,
  }));
}

export function backlogOf(measurer: Measurer, period: Period): Promise<Metrics["backlog"]> {
  return allOf({
    byAge: byAge(measurer, period),
    byUrgency: countsBy(measurer, pendingAtEnd(period), "urgency"),
    byAgent: countsBy(measurer, pendingAtEnd(period), "agent"),
    byAssignee: byAssignee(measurer, period),
    byTeam: countsBy(measurer, { ...pendingAtEnd(period), assigned: "a_team" }, "assignee"),
    oldest: oldest(measurer, period),
  });
}

export function overridesOf(measurer: Measurer, period: Period): Promise<Metrics["overrides"]> {
  const closed = closedIn(period);
  return allOf({
    byWay: countsBy(measurer, { ...closed, ...CLOSED.overridden }, "way"),
    byAgent: ratesBy(measurer, closed, "agent"),
    byTool: ratesBy(measurer, closed, "tool"),
    byGap: ratesBy(measurer, closed, "gap"),
    byLabel: ratesBy(measurer, closed, "label"),
    byReviewer: ratesBy(measurer, closed, "decidedBy"),
    byReviewTime: ratesBy(measurer, closed, "reviewBand"),
    byConfidence: ratesBy(measurer, closed, "confidenceBand"),
  });
}

export function volumeOf(measurer: Measurer, period: Period): Promise<Metrics["volume"]> {
  const raised = raisedIn(period);
  const groups = countsBy(measurer, { ...raised, only: "for_people" }, "group");
  const topRepeats = groups.then((slices) => slices.filter(({ count }) => count > 1));
  return allOf({
    byKind: countsBy(measurer, raised, "kind"),
    byGap: countsBy(measurer, raised, "gap"),
    byAgent: countsBy(measurer, raised, "agent"),
    topRepeats,
    expiredByAgent: countsBy(measurer, { ...closedIn(period), ...CLOSED.expired }, "agent"),
    resolvedBySpecialist: countsBy(measurer, { ...raised, only: "agent_decisions" }, "specialist"),
    bouncedBySpecialist: countsBy(measurer, { ...raised, only: "bounced" }, "specialist"),
    byStandingAnswer: byStandingAnswer(measurer, period),
  });
}
