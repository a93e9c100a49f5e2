import { type Actor, requireRole } from "../../access/actor";
import { findAgent } from "../../access/agents";
import { DAY_MS, now } from "../../platform/clock";
import { invalid } from "../../platform/errors";
import { parseInput } from "../../platform/input/parse";
import { countFlags } from "./overview";
import type { ComparedPeriod, Period } from "./period";
import { type Metrics, metricsQuery, type Section, type Totals } from "./schema";
import { countBacklog, countOverrides, countVolume } from "./sections";
import { presentPoint } from "./series";
import { stepsOf } from "./steps";
import { countTimeline } from "./timeline";
import { countNotPickedUp, presentTotals, readAnswerTimes } from "./totals";

const USUAL_MS = 30 * DAY_MS;

function periodOf(range: Partial<Period>): Period {
  if (range.from && range.to && range.from > range.to)
    throw invalid("from", "The period starts after it ends.");
  // Nothing has happened in the future, and what waits now is not yet late there.
  const present = now().getTime() + 1;
  const to = Math.min(range.to?.getTime() ?? present, present);
  const from = Math.min(range.from?.getTime() ?? Math.max(0, to - USUAL_MS), to);
  return { from: new Date(from), to: new Date(to) };
}

/** The dashboards, their exports and the API all read this. */
export async function readMetrics(actor: Actor, query: unknown): Promise<Metrics> {
  requireRole(actor, "viewer");
  const { timeZone, section, agent, ...range } = parseInput(metricsQuery, query);
  if (agent) await findAgent(actor, agent);
  const period = periodOf(range);
  const scope = { member: actor, agent, period };
  const { step, periods: steps } = stepsOf(period, timeZone);
  const wants = (name: Section): boolean => (section ?? name) === name;
  const [timeline, answerTimes, notPickedUp, overview, backlog, overrides, volume] =
    await Promise.all([
      countTimeline(scope, steps),
      readAnswerTimes(scope),
      countNotPickedUp(scope),
      wants("overview") ? countFlags(scope) : undefined,
      wants("backlog") ? countBacklog(scope) : undefined,
      wants("overrides") ? countOverrides(scope) : undefined,
      wants("volume") ? countVolume(scope) : undefined,
    ]);
  const totalsFor = (which: ComparedPeriod): Totals =>
    presentTotals(agent, timeline[which], answerTimes[which], notPickedUp[which]);
  return {
    ...totalsFor("current"),
    previous: totalsFor("previous"),
    step,
    series: timeline.steps.map((counts) => presentPoint(agent, counts)),
    overrides,
    overview,
    backlog,
    volume,
  };
}
