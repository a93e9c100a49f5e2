import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";

const MOST_REDIRECTS = 5;
/** The others would turn a POST into a GET. */
const REDIRECTS = [307, 308];

export type Headers = Record<string, string>;

export interface HttpRequest {
  method: string;
  headers: Headers;
  /** These may hold a secret, so no redirect takes them to another origin. */
  ownHeaders: Headers;
  body?: string;
  signal: AbortSignal;
}

/** Not fetch, which gives up on a tool that is silent for five minutes. */
export async function sendRequest(
  first: URL,
  { method, headers, ownHeaders, body, signal }: HttpRequest,
): Promise<IncomingMessage> {
  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const open = url.protocol === "https:" ? httpsRequest : httpRequest;
    const allHeaders = { ...(url.origin === first.origin && ownHeaders), ...headers };
    const request = open(url, { method, headers: allHeaders, signal });
    // Once the reply has begun, its own stream reports the failure.
    request.on("error", () => {}).end(body);
    const response: IncomingMessage = (await once(request, "response"))[0];
    const { location } = response.headers;
    if (!location || !REDIRECTS.includes(response.statusCode ?? 0)) return response;
    response.resume();
    const next = new URL(location, url);
    if (url.protocol === "https:" && next.protocol !== "https:")
      throw new Error("It redirected from HTTPS to an address that is not secure.");
    url = next;
  }
  throw new Error(`It redirected more than ${MOST_REDIRECTS} times.`);
}
