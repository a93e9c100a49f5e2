import { hashToken } from "../access/tokens";
import { config } from "../platform/config";
import { Problem } from "../platform/errors";
import { renderPrometheusMetrics } from "../platform/monitoring";
import { bearerToken } from "./caller";
import type { ApiContext, HttpReply } from "./transport";

export async function servePrometheus(context: ApiContext): Promise<HttpReply> {
  const { metricsToken } = config();
  if (!metricsToken) throw new Problem("not_found", "Set HOLDPOINT_METRICS_TOKEN to turn this on.");
  // Comparing hashes tells a guesser nothing by how long it takes.
  if (hashToken(bearerToken(context)) !== hashToken(metricsToken)) {
    throw new Problem("unauthenticated", "This takes the metrics token, and no other key.");
  }
  const headers = {
    "content-type": "text/plain; version=0.0.4; charset=utf-8",
    "cache-control": "no-store",
  };
  return { status: 200, headers, body: await renderPrometheusMetrics() };
}
