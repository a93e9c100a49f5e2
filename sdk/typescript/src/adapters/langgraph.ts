import type { Escalation, RaiseRequest, ResultRequest } from "../api-types.js";
import { resultOf } from "../call.js";
import { HoldpointError } from "../errors.js";
import { raise, settled, tryAcknowledge } from "../escalations.js";
import type { Holdpoint } from "../holdpoint.js";
import { type Ask, readInterrupt } from "./interrupts.js";
import { type AdapterOptions, type Parked, parkCall, resumeParked, seriesFor } from "./parked.js";
import { callIdsOf, type GraphState, toolMessageOf } from "./tool-messages.js";

export interface LangGraphOptions<Result> extends AdapterOptions {
  /** Invoke the graph with `new Command({ resume })`. */
  resume(resume: Record<string, unknown>): Promise<Result>;
}

const isAnswered = ({ decision }: Escalation) => decision?.verdict === "answer";

async function parkQuestion(
  { connection }: Holdpoint,
  options: AdapterOptions,
  id: string,
  { question, respond }: Extract<Ask, { question: RaiseRequest }>,
): Parked<unknown, unknown> {
  const request = { ...options.details, ...question, run: { id: options.run } };
  const keying = { series: seriesFor(options, id), signal: options.signal };
  let raised = (await raise(connection, request, keying)).reply;
  if (raised.acknowledgedAt && !isAnswered(raised)) {
    raised = (await raise(connection, { ...request, supersedes: raised.id }, keying)).reply;
  }
  const escalation = await settled(connection, raised, options);
  const conclude = () => tryAcknowledge(connection, escalation);
  if (isAnswered(escalation)) return async () => ({ response: respond(escalation), conclude });
  // The graph would take any value for an answer. So it stays parked, and a later try asks again.
  await conclude();
  throw new HoldpointError("unanswered", escalation.message, escalation);
}

function report(
  state: GraphState,
  inMessages: boolean,
  callId?: string,
): ResultRequest | undefined {
  if (!inMessages) return resultOf("succeeded", "The graph went on with this call.");
  const message = toolMessageOf(state, callId);
  return message && resultOf(message.status === "error" ? "failed" : "succeeded", message.content);
}

/**
 * Puts the interrupts in a graph's result to the console and resumes the graph, until it ends.
 * After a restart, pass the result of invoking the thread with null.
 */
export async function resolveInterrupts<Result extends object>(
  holdpoint: Holdpoint,
  result: Result,
  options: LangGraphOptions<Result>,
): Promise<Result> {
  const state: GraphState = result;
  // Never from getState, which goes on listing interrupts that were answered.
  const readings = (state.__interrupt__ ?? []).map(({ id, value, response_schema }) => {
    if (!id) throw new TypeError("An interrupt has no id, so it cannot be answered by itself.");
    return { id, ...readInterrupt(value, response_schema) };
  });
  if (readings.length === 0) return result;

  const parked = readings.flatMap(({ id, asks }) => {
    const callIds = callIdsOf(
      state,
      asks.map((ask) => ("call" in ask ? ask.call.action : undefined)),
    );
    return asks.map((ask, index): Parked<unknown, Result> => {
      const ownId = asks.length > 1 ? `${id}.${index + 1}` : id;
      if ("question" in ask) return parkQuestion(holdpoint, options, ownId, ask);
      return parkCall(holdpoint, options, {
        id: ownId,
        request: ask.call,
        respond: ask.respond,
        report: (after) => report(after, ask.inMessages, ask.callId ?? callIds[index]),
      });
    });
  });
  const resumed = await resumeParked(parked, (responses) => {
    // By id: a bare value would answer every interrupt at once.
    const values = readings.map(({ id, asks, combine }) => [
      id,
      combine(responses.splice(0, asks.length)),
    ]);
    return options.resume(Object.fromEntries(values));
  });
  return resolveInterrupts(holdpoint, resumed, options);
}
