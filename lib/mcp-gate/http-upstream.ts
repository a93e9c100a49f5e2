import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { messageOf } from "../../sdk/typescript/src/errors";
import { stringifyJson } from "../../sdk/typescript/src/json";
import {
  errorReply,
  NO_REPLY,
  type RpcId,
  type RpcMessage,
  readMessage,
  type Upstream,
} from "./messages";
import { mirroredHeaders } from "./mirrored-headers";
import { type Headers, sendRequest } from "./send-request";

const REOPEN_MS = 1000;
const GOODBYE_MS = 1000;

const INITIALIZED: RpcMessage = { jsonrpc: "2.0", method: "notifications/initialized" };

function sessionHeaderOf({ headers }: IncomingMessage): Headers {
  const id = headers["mcp-session-id"];
  return typeof id === "string" ? { "mcp-session-id": id } : {};
}

async function readReplies(response: IncomingMessage, take: (body: string) => void) {
  if (!response.headers["content-type"]?.includes("text/event-stream"))
    return take(await text(response));
  const parser = createParser({ onEvent: ({ data }) => take(data) });
  for await (const chunk of response.setEncoding("utf8")) parser.feed(chunk);
}

/** A server on Streamable HTTP. Not the official transport, which rounds large numbers. */
export class HttpUpstream implements Upstream {
  /** What a 2025 server's handshake settled. */
  #session: Headers = {};
  /** The client's `initialize`, to repeat when the server forgets the session. */
  #handshake?: RpcMessage;
  #renewal?: Promise<void>;
  readonly #inFlight = new Map<RpcId, AbortController>();
  readonly #closing = new AbortController();
  /** Requests run side by side, but none overtakes a notification. */
  #notified: Promise<void> = Promise.resolve();

  constructor(
    private readonly url: URL,
    private readonly headers: Headers,
    private readonly receive: (message: RpcMessage) => void,
    private readonly schemaOf: (tool: unknown) => unknown,
  ) {}

  send(message: RpcMessage): void {
    const isRequest = message.method !== undefined && message.id != null;
    if (message.method === "initialize") this.#handshake = message;
    const controller = new AbortController();
    if (isRequest) this.#inFlight.set(message.id as RpcId, controller);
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

  #request(
    method: string,
    signal: AbortSignal,
    message?: RpcMessage,
    session = this.#session,
  ): Promise<IncomingMessage> {
    const headers = {
      ...session,
      ...(message && mirroredHeaders(message, this.schemaOf(message.params?.name))),
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
    const body = message && stringifyJson(message);
    return sendRequest(this.url, { method, headers, ownHeaders: this.headers, body, signal });
  }

  /** The client speaks stdio and knows nothing of sessions, so the gate shakes hands for it. */
  async #renewSession(handshake: RpcMessage): Promise<void> {
    const { signal } = this.#closing;
    const response = await this.#request("POST", signal, { ...handshake, id: randomUUID() }, {});
    let revision: string | undefined;
    await readReplies(response, (body) => {
      revision ??= readMessage(body)?.result?.protocolVersion;
    });
    if (!revision)
      throw new Error(`It ended the session, and replied ${response.statusCode} to a new one.`);
    const session = { ...sessionHeaderOf(response), "mcp-protocol-version": revision };
    (await this.#request("POST", signal, INITIALIZED, session)).resume();
    this.#session = session;
    void this.#listen();
  }

  /** A 404 says that the server has forgotten the session, and so did not act on the request. */
  async #postInSession(message: RpcMessage, signal: AbortSignal): Promise<IncomingMessage> {
    const session = this.#session;
    const response = await this.#request("POST", signal, message);
    if (response.statusCode !== 404 || !session["mcp-session-id"] || !this.#handshake)
      return response;
    response.resume();
    // Requests that fail together share one new session.
    if (session === this.#session) {
      this.#renewal ??= this.#renewSession(this.#handshake).finally(() => {
        this.#renewal = undefined;
      });
      await this.#renewal;
    }
    return this.#request("POST", signal, message);
  }

  async #post(message: RpcMessage, isRequest: boolean, signal: AbortSignal): Promise<void> {
    let failure: string | undefined;
    try {
      const response = await (isRequest
        ? this.#postInSession(message, signal)
        : this.#request("POST", signal, message));
      if (message.method === "initialize") Object.assign(this.#session, sessionHeaderOf(response));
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
    this.#inFlight.delete(message.id as RpcId);
    if (!failure || signal.aborted) return;
    const words = `The server at ${this.url.host} failed. ${failure}`;
    this.receive(errorReply(message.id, NO_REPLY, words));
  }

  /** A 2025 server may send messages of its own on a stream that stays open. */
  async #listen(): Promise<void> {
    const { signal } = this.#closing;
    const session = this.#session;
    while (!signal.aborted && session === this.#session) {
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
