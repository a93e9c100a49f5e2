import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { messageOf } from "../../sdk/typescript/src/errors";
import { stringifyJson } from "../../sdk/typescript/src/json";
import {
  errorReply,
  type Id,
  type Message,
  NO_REPLY,
  readMessage,
  type Upstream,
} from "./messages";
import { mirroredHeaders } from "./mirrored-headers";

const REOPEN_MS = 1000;
const GOODBYE_MS = 1000;

type Headers = Record<string, string>;

async function readReplies(response: IncomingMessage, take: (body: string) => void) {
  if (!response.headers["content-type"]?.includes("text/event-stream"))
    return take(await text(response));
  const parser = createParser({ onEvent: ({ data }) => take(data) });
  for await (const chunk of response.setEncoding("utf8")) parser.feed(chunk);
}

/**
 * A server on Streamable HTTP. Not the official transport, which rounds large numbers, nor fetch,
 * which gives up on a tool that is silent for five minutes.
 */
export class HttpUpstream implements Upstream {
  /** What a 2025 server's handshake settled. */
  readonly #session: Headers = {};
  readonly #inFlight = new Map<Id, AbortController>();
  readonly #closing = new AbortController();
  /** Requests run side by side, but none overtakes a notification. */
  #notified: Promise<void> = Promise.resolve();

  constructor(
    private readonly url: URL,
    private readonly headers: Headers,
    private readonly receive: (message: Message) => void,
    private readonly schemaOf: (tool: unknown) => unknown,
  ) {}

  send(message: Message): void {
    const isRequest = message.method !== undefined && message.id != null;
    const controller = new AbortController();
    if (isRequest) this.#inFlight.set(message.id as Id, controller);
    if (message.method === "notifications/cancelled") {
      // The 2026 revision cancels by hanging up.
      this.#inFlight.get(message.params?.requestId ?? "")?.abort();
      if (!this.#session["mcp-protocol-version"]) return;
    }
    const sent = this.#notified.then(() => this.#post(message, isRequest, controller.signal));
    if (!isRequest) this.#notified = sent;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    if (!this.#session["mcp-session-id"]) return;
    await this.#request("DELETE", AbortSignal.timeout(GOODBYE_MS)).catch(() => {});
  }

  async #request(method: string, signal: AbortSignal, message?: Message): Promise<IncomingMessage> {
    const headers = {
      ...this.headers,
      ...this.#session,
      ...(message && mirroredHeaders(message, this.schemaOf(message.params?.name))),
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
    const open = this.url.protocol === "https:" ? httpsRequest : httpRequest;
    const request = open(this.url, { method, headers, signal });
    // Once the reply has begun, its own stream reports the failure.
    request.on("error", () => {}).end(message && stringifyJson(message));
    return (await once(request, "response"))[0];
  }

  async #post(message: Message, isRequest: boolean, signal: AbortSignal): Promise<void> {
    let failure: string | undefined;
    try {
      const response = await this.#request("POST", signal, message);
      const session = response.headers["mcp-session-id"];
      if (typeof session === "string") this.#session["mcp-session-id"] = session;
      failure = `It replied ${response.statusCode} without an answer.`;
      await readReplies(response, (body) => {
        const reply = readMessage(body);
        if (reply?.jsonrpc !== "2.0" || (!isRequest && !reply.method)) return;
        if (reply.method) return this.receive(reply);
        failure = undefined;
        const revision = message.method === "initialize" && reply.result?.protocolVersion;
        if (revision) this.#session["mcp-protocol-version"] = revision;
        // A refusal by the transport has no id.
        this.receive({ ...reply, id: message.id });
      });
    } catch (error) {
      failure = messageOf(error);
    }
    if (message.method === "notifications/initialized") void this.#listen();
    if (!isRequest) return;
    this.#inFlight.delete(message.id as Id);
    if (!failure || signal.aborted) return;
    const words = `The server at ${this.url.host} failed. ${failure}`;
    this.receive(errorReply(message.id, NO_REPLY, words));
  }

  /** A 2025 server may send messages of its own on a stream that stays open. */
  async #listen(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      try {
        const response = await this.#request("GET", signal);
        if (response.statusCode !== 200) return void response.resume();
        await readReplies(response, (body) => {
          const message = readMessage(body);
          if (message?.method) this.receive(message);
        });
      } catch {
        // The next request tells the client if the server is gone.
      }
      await sleep(REOPEN_MS);
    }
  }
}
