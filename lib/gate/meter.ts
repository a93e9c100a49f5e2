import type { AgentActor } from "../access/actor";
import type { Connection } from "../escalations/store/outbox";
import { dayOf, now } from "../platform/clock";
import { hotPool } from "../platform/db";
import type { Limits } from "../settings/limits";
import { NOTHING_SPENT, type Spent } from "./limits/budget";
import {
  type CallHistory,
  NO_CALLS,
  NO_RUNS,
  type Resumptions,
  type RunHistory,
} from "./limits/health";

/** What is counted of an agent. Its test keys have a meter of their own. */
export interface AgentUsage {
  day: string;
  spent: Spent;
  endings: RunHistory;
  /** The run that calls without one belong to. */
  openRun?: string;
}

export interface RunUsage {
  spent: Spent;
  trail: CallHistory;
  started?: boolean;
  ended?: boolean;
}

export interface Hold {
  /** The pending alert that suspends the agent. */
  alertId: string | null;
  /** The alert on which a person stopped it. */
  stopId: string | null;
}

export interface GatedCall {
  keyHash: string;
  askHash: string;
  charged: boolean;
  holderHash: string | null;
}

/** One instant's view of all that a turn at the gate depends on. */
export interface MeterReading extends Hold {
  version: number;
  /** Read with the meter, since a cached limit could trip again right after it was raised. */
  limits: Limits;
  resumptions: Resumptions;
  tallies: AgentUsage;
  runHash: string;
  run: RunUsage;
  earlier: GatedCall | null;
  /** The escalation that holds the key. */
  keyHolder: string | null;
  isToolKnown: boolean;
}

export interface MeterLookup {
  runHash?: string;
  keyHash?: string;
  tool?: string;
}

export interface MeterUpdate {
  tallies: AgentUsage;
  run: RunUsage;
  call?: GatedCall;
}

const READ = `
  SELECT a.limits, coalesce(m.version, 0) AS version, m.tallies, m."alertId", m."stopId",
    coalesce(m.resumptions, '{}') AS resumptions, named."runHash",
    (SELECT tallies FROM "Run" WHERE "agentId" = $1 AND test = $2 AND "runHash" = named."runHash") AS run,
    (SELECT row_to_json(c) FROM "GatedCall" c WHERE "agentId" = $1 AND "keyHash" = $5) AS earlier,
    (SELECT id FROM "Escalation" WHERE "agentId" = $1 AND "keyHash" = $5) AS "keyHolder",
    EXISTS (SELECT FROM "Tool" WHERE "agentId" = $1 AND name = $6) AS "isToolKnown"
  FROM "Agent" a LEFT JOIN "Meter" m ON m."agentId" = a.id AND m.test = $2,
    LATERAL (SELECT coalesce($3::text, m.tallies ->> 'openRun', $4::text) AS "runHash") named
  WHERE a.id = $1`;

const WRITE = `
  WITH held AS (
    INSERT INTO "Meter" AS m ("agentId", test, version, tallies, "alertId") VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT ("agentId", test) DO UPDATE SET version = $3, tallies = $4, "alertId" = $5
    WHERE m.version = $3 - 1
    RETURNING "agentId"
  ), run AS (
    INSERT INTO "Run" ("agentId", test, "runHash", tallies, at) SELECT "agentId", $2, $6, $7, $8 FROM held
    ON CONFLICT ("agentId", test, "runHash") DO UPDATE SET tallies = $7, at = $8
  ), call AS (
    INSERT INTO "GatedCall" ("agentId", "keyHash", "askHash", charged, "holderHash", at)
    SELECT "agentId", $9, $10, $11, $12, $8 FROM held WHERE $9::text IS NOT NULL
    ON CONFLICT ("agentId", "keyHash") DO UPDATE SET "askHash" = $10, charged = $11, "holderHash" = $12, at = $8
  )
  SELECT FROM held`;

export function isHeld({ alertId, stopId }: Hold): boolean {
  return alertId !== null || stopId !== null;
}

export function usageOfToday(stored?: AgentUsage | null): AgentUsage {
  const day = dayOf(now());
  // Not `!==`: a replica whose clock lags must not turn the day back.
  if (stored && stored.day >= day) return stored;
  return { endings: NO_RUNS, ...stored, day, spent: NOTHING_SPENT };
}

export async function readMeter(
  agent: AgentActor,
  lookup: MeterLookup = {},
): Promise<MeterReading> {
  const { runHash, keyHash, tool } = lookup;
  // Outside any run, a day's calls count as one, so that a limit never goes unenforced.
  const values = [agent.id, agent.test, runHash, dayOf(now()), keyHash, tool];
  const { rows } = await hotPool().query<MeterReading>({ name: "read meter", text: READ, values });
  const [reading] = rows as [MeterReading];
  reading.tallies = usageOfToday(reading.tallies);
  reading.run ??= { spent: NOTHING_SPENT, trail: NO_CALLS };
  return reading;
}

/** Writes only over the version that was read, and says whether it did. */
export async function writeMeter(
  connection: Connection,
  agent: AgentActor,
  { version, runHash, alertId }: MeterReading,
  { tallies, run, call }: MeterUpdate,
): Promise<boolean> {
  const values = [
    ...[agent.id, agent.test, version + 1, JSON.stringify(tallies), alertId],
    ...[runHash, JSON.stringify(run), now()],
    ...[call?.keyHash, call?.askHash, call?.charged, call?.holderHash],
  ];
  return (await connection.query({ name: "write meter", text: WRITE, values })).rowCount === 1;
}
