import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Action, Escalation } from "./api-types.js";
import type { Connection } from "./connection.js";
import { listAll, tryAcknowledge } from "./escalations.js";
import { type CallRequest, type Clearance, type ClearOptions, clearCall } from "./gate.js";
import { asReceived } from "./json.js";

/** A decision that is found by its call alone must not reach an unrelated call, weeks later. */
const USUAL_VALID_SECONDS = 24 * 3600;

export function isSameCall(left: Action, right: Action): boolean {
  const partsOf = (call: Action) => asReceived([call.arguments, call.context ?? {}]);
  return left.tool === right.tool && isDeepStrictEqual(partsOf(left), partsOf(right));
}

/** A call that may have run never lapses, so that its retry is told so. */
function hasLapsed({ closedAt, redeemedAt, validFor = USUAL_VALID_SECONDS }: Escalation): boolean {
  return !!closedAt && !redeemedAt && Date.parse(closedAt) + validFor * 1000 <= Date.now();
}

interface OpenCall {
  key: string;
  /** As it was first asked, which a retry must repeat. */
  action: Action;
}

export interface KeyedClearance extends Clearance {
  key: string;
}

/**
 * For callers whose retries carry no stable id. A call with the same tool, arguments and context
 * as one still open takes its place, in this process or a later one. Once it is refused, has lapsed
 * or has finished, the same call is a new one.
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
    /** Whether the second call repeats the first. */
    private readonly isRetry = isSameCall,
  ) {}

  /** Another process may have raised the call, before this one started or since. */
  async #lookUp(wanted: Action, signal?: AbortSignal): Promise<OpenCall | undefined> {
    // In this order, one that is decided between the two lists is in both.
    const query = { kind: "approval", status: "pending", limit: 200 };
    const lists = [
      listAll(this.connection, "/escalations", { query, signal }),
      listAll(this.connection, "/outcomes", { signal }),
    ];
    for (const list of lists) {
      for await (const escalation of list) {
        const { key, action, result } = escalation;
        if (!key?.startsWith(`${this.name}/`) || this.#finished.has(key)) continue;
        if (!action || result || !this.isRetry(action, wanted)) continue;
        if (!hasLapsed(escalation)) return { key, action };
        await tryAcknowledge(this.connection, escalation);
      }
    }
    return undefined;
  }

  async #findOpen(wanted: Action, signal?: AbortSignal): Promise<OpenCall | undefined> {
    const known = [...this.#actions].find(([, action]) => this.isRetry(action, wanted));
    if (known) return { key: known[0], action: known[1] };
    return this.#allowed.has(wanted.tool) ? undefined : this.#lookUp(wanted, signal);
  }

  async clear(request: CallRequest, options: ClearOptions): Promise<KeyedClearance> {
    const open = await this.#findOpen(request.action, options.signal);
    const { key = `${this.name}/${randomUUID()}`, action = request.action } = open ?? {};
    const clearance = await this.#clearAs({ key, action }, request, options);
    const { status, escalation } = clearance;
    if (!open || status !== "refused" || !escalation || !hasLapsed(escalation)) return clearance;
    await tryAcknowledge(this.connection, escalation);
    this.finish(escalation);
    return this.clear(request, options);
  }

  async #clearAs(
    { key, action }: OpenCall,
    request: CallRequest,
    options: ClearOptions,
  ): Promise<KeyedClearance> {
    const remember = () => this.#actions.set(key, action);
    try {
      const clearance = await clearCall(
        this.connection,
        { ...request, action, key, validFor: request.validFor ?? USUAL_VALID_SECONDS },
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
    const latest = await clearCall(this.connection, { ...request, key, checkOnly: true }, options);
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
