import { EventEmitter, once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { CommandError, hasCode, messageOf } from "./command-error";

const DRAIN_MS = 10_000;
const TIMEOUTS = {
  // Longer than a proxy's usual minute, so that the proxy is the one to close an idle connection.
  keepAliveTimeout: 65_000,
  // These bound how long a request takes to arrive, and not how long its reply may wait.
  headersTimeout: 5000,
  requestTimeout: 15_000,
  connectionsCheckingInterval: 1000,
};

export interface Listener {
  server: Server;
  /** Until this is called, every request is told to try again. */
  serve(handler: RequestListener): void;
  /** Turns new requests away, and gives those in flight some time to finish. */
  close(): Promise<void>;
}

const notServing: RequestListener = (request, response) => {
  if (request.url === "/api/v1/health/live") {
    response.writeHead(200, { "Content-Type": "application/json", Connection: "close" });
    response.end(JSON.stringify({ status: "ok" }));
    return;
  }
  const status = 503;
  const title = "Holdpoint is starting or stopping";
  response.writeHead(status, {
    "Content-Type": "application/problem+json",
    "Retry-After": 1,
    Connection: "close",
  });
  response.end(JSON.stringify({ status, code: "unavailable", title }));
};

function explain(error: unknown, host: string, port: number): CommandError {
  return new CommandError(
    hasCode(error, "EADDRINUSE")
      ? `Port ${port} is taken. Stop what is using it, or set another PORT.`
      : `Cannot listen on ${host}, port ${port}; check HOLDPOINT_HOST and PORT (${messageOf(error)}).`,
  );
}

export async function listen(host: string, port: number): Promise<Listener> {
  const events = new EventEmitter();
  let handler = notServing;
  let inFlight = 0;

  function finished(): void {
    inFlight -= 1;
    if (inFlight === 0) events.emit("idle");
  }

  const server = createServer(TIMEOUTS, (request, response) => {
    inFlight += 1;
    response.on("close", finished);
    handler(request, response);
  });
  await once(server.listen(port, host), "listening").catch((error) => {
    throw explain(error, host, port);
  });

  return {
    server,
    serve(next) {
      handler = next;
    },
    async close() {
      handler = notServing;
      server.close();
      // Requests are counted, not connections: a browser holds open some that it never uses.
      if (inFlight > 0) {
        await once(events, "idle", { signal: AbortSignal.timeout(DRAIN_MS) }).catch(() => {});
      }
      server.closeAllConnections();
    },
  };
}
