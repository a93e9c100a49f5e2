import { setTimeout as sleep } from "node:timers/promises";
import type { Escalation, Problem } from "./api-types.js";
import { HoldpointError, messageOf } from "./errors.js";
import { parseJson, stringifyJson } from "./json.js";

export const LONGEST_WAIT_SECONDS = 50;
const REPLY_SECONDS = 15;
const LONGEST_PAUSE_SECONDS = 5;

export interface ConnectionOptions {
  /** The console's address. By default HOLDPOINT_URL, or else http://127.0.0.1:3000. */
  url?: string;
  /** By default HOLDPOINT_KEY. */
  key?: string;
  /** With a fleet key, the agent's name. By default HOLDPOINT_AGENT. */
  agent?: string;
  /** For how many seconds a request is retried while the console is away. Waits never give up. */
  patience?: number;
  /** Whether `0.10` comes back as an `ExactNumber`, and not as `0.1`. */
  exactNumbers?: boolean;
  /** Hears of failures that the SDK carries on after. By default they go to stderr. */
  onError?: (error: unknown) => void;
  /** Called when a question or a call starts to wait for a person, such as to print its `url`. */
  onPending?: (escalation: Escalation) => void;
  fetch?: typeof fetch;
}

export interface RequestOptions {
  query?: Record<string, string | number | undefined>;
  /** With a body, the request is a POST. */
  body?: unknown;
  /** Seconds for which the server may hold its reply. */
  wait?: number;
  patience?: number;
  signal?: AbortSignal;
}

type Attempt = { response: Response; text: string } | { failure: unknown; retryAfter?: number };

/** HTTP with retries. Everything sent through it must be safe to send twice. */
export class Connection {
  readonly url: string;
  readonly warn: (error: unknown) => void;
  readonly onPending: ConnectionOptions["onPending"];
  readonly #headers: Headers;
  readonly #options: ConnectionOptions;

  constructor(options: ConnectionOptions) {
    const { HOLDPOINT_URL, HOLDPOINT_KEY, HOLDPOINT_AGENT } = process.env;
    const { key = HOLDPOINT_KEY, agent = HOLDPOINT_AGENT } = options;
    if (!key?.trim()) throw new TypeError("Holdpoint needs an agent's key: set HOLDPOINT_KEY.");
    const url = options.url ?? (HOLDPOINT_URL || "http://127.0.0.1:3000");
    if (!/^https?:\/\//i.test(url)) throw new TypeError(`"${url}" is not an http(s) address.`);
    this.url = url.replace(/(\/api\/v1)?\/*$/, "");
    this.warn = options.onError ?? ((error) => console.error(`Holdpoint: ${messageOf(error)}`));
    this.onPending = options.onPending;
    this.#options = options;
    this.#headers = new Headers({
      authorization: `Bearer ${key.trim()}`,
      "content-type": "application/json",
      ...(agent && { "holdpoint-agent": agent }),
    });
  }

  async send<Reply>(path: string, options: RequestOptions = {}): Promise<Reply> {
    const { signal, patience = this.#options.patience ?? 30 } = options;
    const body = options.body === undefined ? undefined : stringifyJson(options.body);
    const deadline = Date.now() + patience * 1000;
    for (let failures = 0; ; failures++) {
      const attempt = await this.#attempt(path, body, options);
      if ("response" in attempt) return this.#read(attempt.response, attempt.text) as Reply;
      signal?.throwIfAborted();
      const backoff = Math.min(0.1 * 2 ** failures, LONGEST_PAUSE_SECONDS);
      const pause = 1000 * (attempt.retryAfter || backoff * (0.5 + Math.random() / 2));
      const message = `The console at ${this.url} cannot be reached (${messageOf(attempt.failure)}).`;
      const error = new HoldpointError("unreachable", message, undefined, {
        cause: attempt.failure,
      });
      if (Date.now() + pause > deadline) throw error;
      if (failures === 0 && patience === Infinity) this.warn(error);
      await sleep(pause, undefined, { signal });
    }
  }

  async #attempt(
    path: string,
    body: string | undefined,
    options: RequestOptions,
  ): Promise<Attempt> {
    const { query, wait = 0, signal } = options;
    const url = new URL(`${this.url}/api/v1${path}`);
    for (const [name, value] of Object.entries({ ...query, wait: Math.ceil(wait * 1000) / 1000 })) {
      if (value) url.searchParams.set(name, String(value));
    }
    signal?.throwIfAborted();
    // By hand, since on Node 20 AbortSignal.any can lose its timeout to the garbage collector.
    const controller = new AbortController();
    const abort = () => controller.abort(new Error("no reply in time"));
    const timer = setTimeout(abort, (wait + REPLY_SECONDS) * 1000);
    signal?.addEventListener("abort", abort);
    try {
      const response = await (this.#options.fetch ?? fetch)(url, {
        method: body === undefined ? "GET" : "POST",
        headers: this.#headers,
        body,
        redirect: "manual",
        signal: controller.signal,
      });
      const text = await response.text();
      if (response.status < 500 && response.status !== 429) return { response, text };
      const retryAfter = Number(response.headers.get("retry-after"));
      return { failure: `status ${response.status}`, retryAfter };
    } catch (error) {
      return { failure: (error instanceof Error && error.cause) || error };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  #read({ ok, status, headers }: Response, text: string): unknown {
    const expected = ok ? "application/json" : "application/problem+json";
    if (!headers.get("content-type")?.startsWith(expected)) {
      const message = `${this.url} replied ${status}, and not as a Holdpoint console. Check the address.`;
      throw new HoldpointError("unexpected_reply", message);
    }
    const reply = parseJson(text, this.#options.exactNumbers);
    if (ok) return reply;
    const { code, detail, escalation } = reply as Problem;
    throw new HoldpointError(code, detail, escalation);
  }
}
