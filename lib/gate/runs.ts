import { type Actor, type AgentActor, requireAgent } from "../access/actor";
import { checkHash, runHash } from "../escalations/hashes";
import type { EscalationRow } from "../escalations/store/row";
import { now } from "../platform/clock";
import type { WaitOptions } from "../platform/events/poll";
import { parseWithWarnings } from "../platform/input/parse";
import { stringifyJson } from "../platform/json/stringify";
import { childAt, type Json } from "../platform/json/value";
import { raiseDraft } from "../raising/raise";
import type { Limits } from "../settings/limits";
import { describeTrip, draftAlert, draftSuspension } from "./alerts";
import { changeMeter, type MeterChange } from "./change-meter";
import { chargeBudgets } from "./limits/budget";
import { checkRunHistory, findTripPastCooldown, withEnding } from "./limits/health";
import { isHeld, type MeterReading } from "./meter";
import { type GateResult, resultWhileHeld, waitForGateResult } from "./result";
import { type RunInput, runSchema } from "./schema";

/** Frameworks give replies and errors as text, lists of parts or objects. */
function textOf(value: Json): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(textOf).join("");
  const text = childAt(value, "text");
  return typeof text === "string" ? text : stringifyJson(value).replace(/^(false|null|\{\})$/, "");
}

async function start(
  agent: AgentActor,
  run: RunInput,
  reading: MeterReading,
): Promise<MeterChange | undefined> {
  if (isHeld(reading) || reading.run.started) return undefined;
  const spending = { day: reading.tallies.spent, run: reading.run.spent };
  const { after, crossed, neared } = chargeBudgets(reading.limits, spending, { runs: 1 });
  if (crossed) return { suspension: await draftSuspension(agent, describeTrip(crossed), { run }) };
  const tallies = { ...reading.tallies, spent: after.day, openRun: reading.runHash };
  return { counted: { tallies, run: { ...reading.run, started: true } }, neared };
}

/** An end is a fact, so it is counted even while the agent is suspended. */
async function end(
  agent: AgentActor,
  run: RunInput,
  reading: MeterReading,
): Promise<MeterChange | undefined> {
  if (reading.run.ended) return undefined;
  const { limits, tallies, resumptions } = reading;
  const failed = !!run.error && textOf(run.error).trim() !== "";
  const reply = run.reply === undefined ? undefined : textOf(run.reply);
  const endings = withEnding(tallies.endings, { reply, failed });
  const openRun = tallies.openRun === reading.runHash ? undefined : tallies.openRun;
  const counted = {
    tallies: { ...tallies, endings, openRun },
    run: { ...reading.run, ended: true },
  };
  const trips = failed || reply !== undefined ? checkRunHistory(limits, endings) : [];
  const trip = !isHeld(reading) && findTripPastCooldown(trips, limits, resumptions, now());
  if (!trip) return { counted };
  const trigger = failed ? { source: "The latest error", content: run.error ?? null } : undefined;
  return {
    counted,
    suspension: await draftSuspension(agent, describeTrip(trip), { run, trigger }),
  };
}

/** While one such alert is pending, further runs fold into it. */
async function doubt(
  agent: AgentActor,
  run: RunInput,
  limits: Limits,
): Promise<EscalationRow | undefined> {
  const { confidence: value, reasoning } = run;
  const limit = limits.minConfidence;
  if (value === undefined || limit === undefined || value >= limit) return undefined;
  const details = { limit, value, reasoning };
  const finding = describeTrip({ type: "confidence", subject: "minConfidence", details });
  const draft = draftAlert(agent, "confidence", finding, { run });
  const keyHash = checkHash("confidence", agent.test, run.id);
  return (await raiseDraft(agent, { ...draft, keyHash })).row;
}

async function rule(agent: AgentActor, run: RunInput): Promise<GateResult> {
  const isStart = run.event === "start";
  const reading = await changeMeter(agent, { runHash: runHash(run.id) }, (read) =>
    (isStart ? start : end)(agent, run, read),
  );
  const row = isStart ? undefined : await doubt(agent, run, reading.limits);
  const message = isStart ? "Go ahead with the run." : "The run's end is noted.";
  return (await resultWhileHeld(agent, reading)) ?? { result: "allow", message, row };
}

/** Counts a run's start or end, once each. */
export async function reportRun(
  actor: Actor,
  body: unknown,
  waitOptions: WaitOptions,
): Promise<GateResult & { warnings: string[] }> {
  requireAgent(actor);
  const { value: run, warnings } = parseWithWarnings(runSchema, body);
  return { ...(await waitForGateResult(actor, waitOptions, () => rule(actor, run))), warnings };
}
