import type { IncomingMessage, ServerResponse } from "node:http";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { problemReply } from "../api/replies";
import { config } from "../platform/config";
import { Problem } from "../platform/errors";
import { REQUEST_ID } from "../platform/log";
import { contentSecurityPolicy } from "./content-policy";

const YEAR_SECONDS = 365 * 24 * 3600;
const AUTH_ROUTES = /^\/api\/auth\//;
const OPEN_TO_ANYONE = /^\/(api\/auth|sign-in|join|setup|forgot-password)(?:[/?]|$)/;
const SMALL_BYTES = 64 * 1024;
const MOST_BYTES = 4 * 1024 * 1024;
const MOST_LARGE_AT_ONCE = 8;

const anonymousWrites = new RateLimiterMemory({ points: 300, duration: 60 });
let largeUnderWay = 0;

function tooMany(): Problem {
  return new Problem("rate_limited", "Too many requests. Try again shortly.", {
    retryAfterSeconds: 10,
  });
}

function requireOwnOrigin({ headers: { origin, host }, url: path = "" }: IncomingMessage): void {
  const { url } = config();
  // next-auth's routes check a token of their own, so a script may call them without an origin.
  if (origin === undefined && AUTH_ROUTES.test(path)) return;
  // Without TLS, one machine may go by several names, such as localhost.
  if (origin === url || (url.startsWith("http:") && origin === `http://${host}`)) return;
  throw new Problem("forbidden", `Only pages of ${url} may send this. Check HOLDPOINT_URL.`);
}

async function admitWrite(request: IncomingMessage, response: ServerResponse, client: string) {
  requireOwnOrigin(request);
  const { headers, url = "" } = request;
  const isAnonymous = OPEN_TO_ANYONE.test(url);
  if (isAnonymous) await anonymousWrites.consume(client).catch(() => Promise.reject(tooMany()));
  // Next stops reading an action at its limit. next-auth would read on, so it needs a length.
  const unknownSize = AUTH_ROUTES.test(url) || !isAnonymous ? MOST_BYTES : SMALL_BYTES;
  const size = headers["transfer-encoding"] ? unknownSize : Number(headers["content-length"] ?? 0);
  if (size > (isAnonymous ? SMALL_BYTES : MOST_BYTES)) {
    throw new Problem("too_large", "This is more than the console ever sends.");
  }
  if (size <= SMALL_BYTES || response.destroyed) return;
  if (largeUnderWay >= MOST_LARGE_AT_ONCE) throw tooMany();
  largeUnderWay += 1;
  response.once("close", () => {
    largeUnderWay -= 1;
  });
}

/** Next believes these headers from anyone, so it gets only what was checked or configured. */
function replaceForwardedHeaders({ headers }: IncomingMessage, isWrite: boolean): void {
  const { host, protocol } = new URL((isWrite && headers.origin) || config().url);
  headers["x-forwarded-host"] = host;
  headers["x-forwarded-proto"] = protocol.slice(0, -1);
  delete headers["x-forwarded-port"];
}

/** Stands before everything but the API, which takes no cookies. False once it has refused. */
export async function guardConsole(
  request: IncomingMessage,
  response: ServerResponse,
  { client, dev }: { client: string; dev: boolean },
): Promise<boolean> {
  const policy = contentSecurityPolicy(dev);
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader(REQUEST_ID, request.headers[REQUEST_ID] ?? "");
  if (config().url.startsWith("https:")) {
    response.setHeader("strict-transport-security", `max-age=${YEAR_SECONDS}`);
  }
  // Programs call the API with no origin. In development it comes this way too.
  const isApi = dev && request.url?.startsWith("/api/v1/");
  const isWrite = !isApi && request.method !== "GET" && request.method !== "HEAD";
  try {
    if (isWrite) await admitWrite(request, response, client);
  } catch (error) {
    const { status, headers, body } = problemReply(error);
    response.writeHead(status, headers).end(body);
    return false;
  }
  replaceForwardedHeaders(request, isWrite);
  return true;
}
