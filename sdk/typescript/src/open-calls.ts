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

export interface KeyedClearance extends Clearance {
  key: string;
}

/**
 * For callers whose retries carry no stable id. A call with the same tool and arguments as one
 * still open takes its place, in this process or a later one. Once it is refused or has
 * finished, the same call is a new one.
 */
export class OpenCalls {
  readonly #actions = new Map<string, Action>();
  /** The console may list these as open until their results arrive. */
  readonly #finished = new Set<string>();
  /** Tools whose last call needed no approval, and so are not worth looking up. */
  readonly #allowed = new Set<string>();

  constructor(
    private readonly connection: Connection,
    /** What this caller's keys begin with. */
    private readonly name: string,
  ) {}

  /** Another process may have raised the call, before this one started or since. */
  async #lookUp(wanted: Action, signal?: AbortSignal): Promise<string | undefined> {
    // In this order, one that is decided between the two lists is in both.
    const query = { kind: "approval", status: "pending", limit: 200 };
    const lists = [
      listAll(this.connection, "/escalations", { query, signal }),
      listAll(this.connection, "/outcomes", { signal }),
    ];
    for (const list of lists) {
      for await (const { key, action, result } of list) {
        if (!key?.startsWith(`${this.name}/`) || this.#finished.has(key)) continue;
        if (action && !result && isSameCall(action, wanted)) return key;
      }
    }
    return undefined;
  }

  async #keyFor(wanted: Action, signal?: AbortSignal): Promise<string> {
    const known = [...this.#actions].find(([, action]) => isSameCall(action, wanted))?.[0];
    if (known) return known;
    const found = this.#allowed.has(wanted.tool) ? undefined : await this.#lookUp(wanted, signal);
    return found ?? `${this.name}/${randomUUID()}`;
  }

  async clear(request: CallRequest, options: ClearOptions): Promise<KeyedClearance> {
    const key = await this.#keyFor(request.action, options.signal);
    const remember = () => this.#actions.set(key, request.action);
    try {
      const clearance = await clearCall(
        this.connection,
        { ...request, key },
        { ...options, onPending: remember },
      );
      if (clearance.escalation) this.#allowed.delete(request.action.tool);
      else this.#allowed.add(request.action.tool);
      const isOver = clearance.status === "refused" || !clearance.escalation;
      if (isOver) this.#actions.delete(key);
      else remember();
      return { ...clearance, key };
    } catch (error) {
      // The request may have arrived, though its reply did not.
      remember();
      throw error;
    }
  }

  /** Before another round of a call that has begun. Its key keeps it from counting twice. */
  async carryOn(
    request: CallRequest,
    begun: KeyedClearance,
    options: ClearOptions,
  ): Promise<KeyedClearance> {
    const { key } = begun;
    const latest = await clearCall(this.connection, { ...request, key }, options);
    // The gate shows the call's own approval only while the agent may work.
    const isOwn = begun.escalation && latest.escalation?.id === begun.escalation.id;
    return isOwn ? begun : { ...latest, key };
  }

  /** Until an approved call has ended, its retry is told that it may have run. */
  finish(escalation: Escalation | null): void {
    if (!escalation?.key) return;
    this.#actions.delete(escalation.key);
    this.#finished.add(escalation.key);
  }
}
