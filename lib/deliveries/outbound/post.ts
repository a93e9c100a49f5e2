import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import { reachableAddresses } from "./addresses";

export const TIMEOUT_MS = 15_000;
const LONGEST_REPLY = 64 * 1024;
const LONGEST_WAIT_SECONDS = 6 * 3600;

export interface ReceiverResponse {
  status: number;
  text: string;
  retryAfterSeconds?: number;
}

/** For connecting to a host at the addresses that were checked. */
export async function checkedLookup(host: string): Promise<LookupFunction> {
  const addresses = await reachableAddresses(host);
  return (_host, { all }, done) =>
    done(null, all ? addresses : (addresses[0]?.address ?? ""), addresses[0]?.family);
}

function secondsToWait(header?: string): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return seconds > 0 ? Math.min(seconds, LONGEST_WAIT_SECONDS) : undefined;
}

/** An error page may quote the address, whose path is often a secret, and errors reach the timeline. */
function withoutPath(text: string, { pathname, search }: URL): string {
  const withoutQuery = search ? text.replaceAll(search, "") : text;
  return pathname === "/" ? withoutQuery : withoutQuery.replaceAll(pathname, "/…");
}

/** Node's own client, since it follows no redirect and takes a resolver. Sends JSON by default. */
export async function sendRequest(
  method: string,
  address: string,
  body?: string,
  headers: Record<string, string> = {},
): Promise<ReceiverResponse> {
  const url = new URL(address);
  const request = (url.protocol === "https:" ? https : http).request(url, {
    method,
    headers: {
      "content-type": "application/json; charset=utf-8",
      "user-agent": "Holdpoint",
      ...headers,
    },
    lookup: await checkedLookup(url.hostname),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  // Once the reply has begun, reading it reports any failure.
  request.on("error", () => {}).end(body);
  const [response] = (await once(request, "response")) as [IncomingMessage];
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) {
    text += chunk;
    if (text.length > LONGEST_REPLY) break;
  }
  const status = response.statusCode ?? 0;
  return {
    status,
    text: status < 300 ? text : withoutPath(text, url),
    retryAfterSeconds: secondsToWait(response.headers["retry-after"]),
  };
}

export function postToReceiver(
  address: string,
  body: string,
  headers?: Record<string, string>,
): Promise<ReceiverResponse> {
  return sendRequest("POST", address, body, headers);
}
