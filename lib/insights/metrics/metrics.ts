import { type Actor, requireRole } from "../../access/actor";
import { findAgent } from "../../access/agents";
import { now } from "../../clock";
import { invalid } from "../../errors";
import { parseInput } from "../../input/parse";
import { Measurer } from "../measure";
import { type Period, periodBefore } from "./period";
import { type Metrics, metricsQuery, type Section } from "./schema";
import { backlogOf, overridesOf, volumeOf } from "./sections";
import { seriesOf } from "./series";
import { stepsOf } from "./steps";
import { totalsOf } from "./totals";

const USUAL_MS = 30 * 86_400_000;

function periodOf({ agent, ...range }: Partial<Period>): Period {
  if (range.from && range.to && range.from > range.to) throw invalid("from", "This is after to.");
  // Nothing has happened in the future, and what waits now is not yet late there.
  const present = now().getTime() + 1;
  const to = Math.min(range.to?.getTime() ?? present, present);
  const from = Math.min(range.from?.getTime() ?? Math.max(0, to - USUAL_MS), to);
  return { agent, from: new Date(from), to: new Date(to) };
}

/** The dashboards, their exports and the API all read this. */
export async function readMetrics(actor: Actor, query: unknown): Promise<Metrics> {
  requireRole(actor, "viewer");
  const { timeZone, section, ...range } = parseInput(metricsQuery, query);
  if (range.agent) await findAgent(actor, range.agent);
  const period = periodOf(range);
  const measurer = new Measurer(actor);
  const { step, periods } = stepsOf(period, timeZone);
  const wants = (name: Section): boolean => (section ?? name) === name;
  const [totals, previous, series] = await Promise.all([
    totalsOf(measurer, period),
    totalsOf(measurer, periodBefore(period)),
    seriesOf(measurer, period, periods),
  ]);
  return {
    ...totals,
    previous,
    step,
    series,
    backlog: wants("backlog") ? await backlogOf(measurer, period) : undefined,
    overrides: wants("overrides") ? await overridesOf(measurer, period) : undefined,
    volume: wants("volume") ? await volumeOf(measurer, period) : undefined,
  };
}
