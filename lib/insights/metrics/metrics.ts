import { type Actor, requireRole } from "../../access/actor";
import { findAgent } from "../../access/agents";
import { now } from "../../platform/clock";
import { invalid } from "../../platform/errors";
import { parseInput } from "../../platform/input/parse";
import { rowsSince } from "../ledger/ledger";
import { activityIn, Picked } from "./activity";
import { countFlags } from "./overview";
import { type Period, periodBefore } from "./period";
import { type Metrics, metricsQuery, type Section } from "./schema";
import { backlogOf, overridesOf, volumeOf } from "./sections";
import { seriesOf } from "./series";
import { stepsOf } from "./steps";
import { totalsOf } from "./totals";

const USUAL_MS = 30 * 86_400_000;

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
  const before = periodBefore(period);
  const all = new Picked(await rowsSince(actor, before.from)).where({ agent });
  const activity = activityIn(all, period);
  const { step, periods } = stepsOf(period, timeZone);
  const wants = (name: Section): boolean => (section ?? name) === name;
  const counted = {
    ...totalsOf(activity),
    previous: totalsOf(activityIn(all, before)),
    step,
    series: seriesOf(all, activity, periods),
    overrides: wants("overrides") ? overridesOf(activity) : undefined,
  };
  const [overview, backlog, volume] = await Promise.all([
    wants("overview") ? countFlags(actor, period, agent) : undefined,
    wants("backlog") ? backlogOf(activity) : undefined,
    wants("volume") ? volumeOf(activity, actor) : undefined,
  ]);
  return { ...counted, overview, backlog, volume };
}
