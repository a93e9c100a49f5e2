import type { RaiseRequest, ResultRequest } from "../api-types.js";
import type { Connection } from "../connection.js";
import { approach, type CallRequest, type Clearance, conclude, type Ruling } from "../gate.js";
import type { Holdpoint } from "../holdpoint.js";
import { KeySeries } from "../keys.js";

export interface AdapterOptions {
  /** The thread, session or run. It must be the same after a restart. */
  run: string;
  /** Evidence for the reviewer, such as `goal` and `trigger`. */
  details?: Omit<RaiseRequest, "key" | "action" | "questions" | "run" | "preconditions">;
  signal?: AbortSignal;
}

/** Something a framework has stopped for. Once it is decided, a function takes the decision. */
export type Parked<Response, Result> = Promise<() => Promise<Taken<Response, Result>>>;

export interface Taken<Response, Result> {
  response: Response;
  /** Gets what the framework made of the response. */
  conclude(result: Result): Promise<void>;
  /** Gets what the framework threw instead. */
  fail?(error: unknown): Promise<void>;
}

export function seriesFor({ run }: AdapterOptions, id: string, finished?: Set<string>): KeySeries {
  return new KeySeries(`${run}/${id}`, finished);
}

const MOST_ALLOWED_KEYS = 10_000;
const allowedKeys = new WeakMap<Connection, Set<string>>();

/**
 * The latest keys under which an allowed call went ahead. It runs again if the model repeats it with
 * the same id, and must count again. An approval's key stays in use, so that it runs only once.
 */
function allowedKeysOf(connection: Connection): Set<string> {
  const keys = allowedKeys.get(connection) ?? new Set();
  allowedKeys.set(connection, keys);
  for (const oldest of keys) {
    if (keys.size <= MOST_ALLOWED_KEYS) break;
    keys.delete(oldest);
  }
  return keys;
}

const isAllowed = ({ status, escalation }: Ruling) => status === "go" && !escalation;

interface ParkedCall<Response, Result> {
  /** The framework's own id. Models reuse these, so it only begins the key. */
  id: string;
  request: CallRequest;
  respond(clearance: Clearance): Response;
  /** Nothing, where the result does not show what became of the call. */
  report(result: Result): ResultRequest | undefined;
}

export async function parkCall<Response, Result>(
  { connection }: Holdpoint,
  options: AdapterOptions,
  { id, request, respond, report }: ParkedCall<Response, Result>,
): Parked<Response, Result> {
  const whole = { ...request, ...options.details, run: { id: options.run } };
  const series = seriesFor(options, id, allowedKeysOf(connection));
  const keying = { series, signal: options.signal, checkFirst: true };
  const { keyed, decide, decideAgain, clear } = await approach(connection, whole, keying);
  const ruling = await decide();
  return async (): Promise<Taken<Response, Result>> => {
    // The agent may have been stopped while the others were decided. Redeeming checks for itself.
    const clearance = await clear(isAllowed(ruling) ? await decideAgain() : ruling);
    if (isAllowed(clearance)) keyed.finish();
    return {
      response: respond(clearance),
      conclude: (result) => conclude(connection, clearance, report(result)),
    };
  };
}

/**
 * Resumes once everything is decided. No approval is redeemed before that, since a process killed
 * while it waits for the others would have used that one up.
 */
export async function resumeParked<Response, Result>(
  parked: Parked<Response, Result>[],
  resume: (responses: Response[]) => Promise<Result>,
): Promise<Result> {
  const takers = await Promise.all(parked);
  const taken = await Promise.all(takers.map((take) => take()));
  // If this throws, there is no telling what ran, and the console says "outcome unknown".
  const result = await resume(taken.map(({ response }) => response)).catch(async (error) => {
    await Promise.all(taken.map((one) => one.fail?.(error)));
    throw error;
  });
  await Promise.all(taken.map((one) => one.conclude(result)));
  return result;
}
