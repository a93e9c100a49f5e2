import type { Histogram, Registry } from "prom-client";
import { db } from "./db";
import { isDatabaseAway } from "./failure";
import { singleton } from "./singleton";

const BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

const GAUGES = {
  pending: "Escalations waiting for an answer, tests apart.",
  oldest_pending_seconds: "How long the oldest of them has waited.",
  deliveries_pending: "Messages not yet sent.",
  deliveries_retrying: "Those of them whose last attempt failed.",
  deliveries_failed: "Messages given up on.",
};

type Figures = { organization: string } & Record<keyof typeof GAUGES, number>;

const state = singleton<{ registry?: Registry; requests?: Histogram }>("monitoring", () => ({}));

/** Until this is called, nothing is measured. */
export async function startMonitoring(): Promise<void> {
  const { collectDefaultMetrics, Histogram, Registry } = await import("prom-client");
  const register = new Registry();
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: 100 });
  state().registry = register;
  state().requests = new Histogram({
    name: "holdpoint_request_duration_seconds",
    help: "From a request's headers to the end of its reply, in this process.",
    labelNames: ["method", "route", "status", "waits"],
    buckets: BUCKETS,
    registers: [register],
  });
}

export function timeRequest(labels: Record<string, string | number>, seconds: number): void {
  state().requests?.observe(labels, seconds);
}

function readFigures(): Promise<Figures[]> {
  return db().$queryRaw`
    SELECT slug AS organization, backlog.*, waiting.*, failed.* FROM "Organization" o,
    LATERAL (
      SELECT count(*)::int AS pending,
        greatest(extract(epoch FROM now() - min("createdAt")), 0)::float8 AS oldest_pending_seconds
      FROM "Escalation" WHERE "organizationId" = o.id AND status = 'pending' AND NOT test
    ) backlog,
    LATERAL (SELECT ARRAY(SELECT id FROM "Channel" WHERE "organizationId" = o.id AND "removedAt" IS NULL) AS ids) channels,
    LATERAL (
      SELECT count(*)::int AS deliveries_pending, count(error)::int AS deliveries_retrying
      FROM "Delivery" WHERE "channelId" = ANY(channels.ids) AND status = 'pending'
    ) waiting,
    LATERAL (
      SELECT count(*)::int AS deliveries_failed
      FROM "Delivery" WHERE "channelId" = ANY(channels.ids) AND status = 'failed'
    ) failed`;
}

/** In Prometheus's text format. While the database is away, its figures are absent and not zero. */
export async function renderPrometheusMetrics(): Promise<string> {
  const { Gauge, Registry } = await import("prom-client");
  const fresh = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []) =>
    new Gauge({ name: `holdpoint_${name}`, help, labelNames, registers: [fresh] });
  const rows = await readFigures().catch((error: unknown) => {
    if (!isDatabaseAway(error)) throw error;
  });
  gauge("database_up", "Whether this process reaches its database.").set(rows ? 1 : 0);
  for (const [name, help] of Object.entries(GAUGES) as [keyof typeof GAUGES, string][]) {
    const byOrganization = gauge(name, help, ["organization"]);
    for (const row of rows ?? []) byOrganization.labels(row.organization).set(row[name]);
  }
  return `${await fresh.metrics()}\n${(await state().registry?.metrics()) ?? ""}`;
}
