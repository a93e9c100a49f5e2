import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { routeTaken } from "../api/transport";
import { log, REQUEST_ID } from "../platform/log";
import { timeRequest } from "../platform/monitoring";
import type { Proxies } from "./proxies";

const PLAIN_ID = /^[\w.-]{8,64}$/;
const WAITS = /[?&]wait=0*[1-9]|^\/api\/(console\/events|v1\/mcp)/;
/** nginx's status for a client that left first. */
const HUNG_UP = 499;

function levelOf(status: number): "warn" | "info" | "debug" {
  if (status >= 500) return "warn";
  return status >= 400 && status !== HUNG_UP ? "info" : "debug";
}

/**
 * Gives a request its id, and logs and times it when it ends. Paths and queries can hold tokens and
 * search words, so only the route's pattern is ever written.
 */
export function observeRequest(
  request: IncomingMessage,
  response: ServerResponse,
  proxies: Proxies,
  consoleRoute?: () => string,
): void {
  const started = performance.now();
  const { headers, method = "", url = "" } = request;
  const given = headers[REQUEST_ID];
  const isKept = typeof given === "string" && PLAIN_ID.test(given) && proxies.isFromOne(request);
  const requestId = isKept ? given : randomUUID();
  headers[REQUEST_ID] = requestId;
  // A socket that has closed no longer says whose it was. Once asked, it remembers.
  void request.socket.remoteAddress;

  response.on("close", () => {
    const ms = performance.now() - started;
    const status = response.headersSent ? response.statusCode : HUNG_UP;
    const route = consoleRoute?.() ?? routeTaken(request);
    timeRequest({ method, route, status, waits: String(WAITS.test(url)) }, ms / 1000);
    const level = levelOf(status);
    if (!log().isLevelEnabled(level)) return;
    const client = proxies.clientAddress(request);
    log()[level]({ requestId, method, route, status, ms: Math.round(ms), client }, "Request");
  });
}
