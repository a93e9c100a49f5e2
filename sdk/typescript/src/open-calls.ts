import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Action, Escalation } from "./api-types.js";
import type { Connection } from "./connection.js";
import { listAll } from "./escalations.js";
import { type CallRequest, type Clearance, type ClearOptions, clearCall } from "./gate.js";
import { asReceived } from "./json.js";

export function isSameCall(left: Action, right: Action): boolean {
  if (left.tool !== right.tool) return false;
  return isDeepStrictEqual(asReceived(left.arguments), asReceived(right.arguments));
}

/**
 * For callers whose retries carry no stable id. A call with the same tool and arguments as one
 * still open takes its place, in this process or a later one. Once it is refused or has
 * finished, the same call is a new one.
 */
export class OpenCalls {
  readonly #actions = new Map<string, Action>();
  #isLoaded = false;

  constructor(
    private readonly connection: Connection,
    /** What this caller's keys begin with. */
    private readonly name: string,
  ) {}

  async #load(signal?: AbortSignal): Promise<void> {
    // In this order, one that is decided between the two lists is in both.
    const found: Escalation[] = [];
    const query = { kind: "approval", status: "pending", limit: 200 };
    for await (const one of listAll(this.connection, "/escalations", { query, signal }))
      found.push(one);
    for await (const one of listAll(this.connection, "/outcomes", { signal })) found.push(one);
    if (this.#isLoaded) return;
    this.#isLoaded = true;
    for (const { key, action, result } of found) {
      if (action && !result && key?.startsWith(`${this.name}/`)) this.#actions.set(key, action);
    }
  }

  async clear(request: CallRequest, options: ClearOptions): Promise<Clearance> {
    if (!this.#isLoaded) await this.#load(options.signal);
    const open = [...this.#actions].find(([, action]) => isSameCall(action, request.action));
    const key = open?.[0] ?? `${this.name}/${randomUUID()}`;
    const remember = () => this.#actions.set(key, request.action);
    try {
      const clearance = await clearCall(
        this.connection,
        { ...request, key },
        { ...options, onPending: remember },
      );
      const isOver = clearance.status === "refused" || !clearance.escalation;
      if (isOver) this.#actions.delete(key);
      else remember();
      return clearance;
    } catch (error) {
      // The request may have arrived, though its reply did not.
      remember();
      throw error;
    }
  }

  /** Until an approved call has ended, its retry is told that it may have run. */
  finish(escalation: Escalation | null): void {
    if (escalation?.key) this.#actions.delete(escalation.key);
  }
}
