import type { ResultRequest } from "../api-types.js";
import { resultOf } from "../call.js";
import { HoldpointError } from "../errors.js";
import { raise, settled, tryAcknowledge } from "../escalations.js";
import type { Holdpoint } from "../holdpoint.js";
import type { QuestionAsk } from "./graph-questions.js";
import { readInterrupt } from "./interrupts.js";
import { type AdapterOptions, type Parked, parkCall, resumeParked, seriesFor } from "./parked.js";
import { callIdsOf, type GraphState, toolMessageOf } from "./tool-messages.js";
import { UNUSABLE } from "./typed-answers.js";

export interface LangGraphOptions<Result> extends AdapterOptions {
  /** Invoke the graph with `new Command({ resume })`. */
  resume(resume: Record<string, unknown>): Promise<Result>;
  /**
   * Which of the graph's own interrupts, of those with no `responseSchema`, take the reply as a
   * string. A refusal is a string too, so never set it for one that is tested for truth.
   */
  freeText?: boolean | ((value: unknown) => boolean);
}

const UNUSABLE_ADVICE =
  "The graph cannot take this answer, so it stays parked, and the next try asks again. If this interrupt wants words, give it a string `responseSchema`, or set `freeText`.";

/** LangGraph throws zod's error for a value that the interrupt's schema refuses. */
const isSchemaError = (error: unknown) => /ZodError$/.test((error as Error | null)?.name ?? "");

async function parkQuestion(
  { connection }: Holdpoint,
  options: AdapterOptions,
  id: string,
  { question, respond }: QuestionAsk,
): Parked<unknown, unknown> {
  const request = { ...options.details, ...question, run: { id: options.run } };
  const keying = { series: seriesFor(options, id), signal: options.signal };
  let raised = (await raise(connection, request, keying)).reply;
  // Its outcome was taken, and yet the graph still waits.
  if (raised.acknowledgedAt) {
    raised = (await raise(connection, { ...request, supersedes: raised.id }, keying)).reply;
  }
  const escalation = await settled(connection, raised, options);
  const conclude = () => tryAcknowledge(connection, escalation);
  const isAnswered = escalation.decision?.verdict === "answer";
  const response = isAnswered ? respond(escalation) : UNUSABLE;
  const fail = async (error: unknown) => (isSchemaError(error) ? conclude() : undefined);
  if (response !== UNUSABLE) return async () => ({ response, conclude, fail });
  // The graph would take any value for an answer. So it stays parked, and a later try asks again.
  await conclude();
  const message = isAnswered ? `${UNUSABLE_ADVICE}\n${escalation.url}` : escalation.message;
  throw new HoldpointError("unanswered", message, escalation);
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
  const { freeText = false } = options;
  const takesText = typeof freeText === "function" ? freeText : () => freeText;
  // Never from getState, which goes on listing interrupts that were answered.
  const readings = (state.__interrupt__ ?? []).map(({ id, value, response_schema }) => {
    if (!id) throw new TypeError("An interrupt has no id, so it cannot be answered by itself.");
    return { id, ...readInterrupt(value, response_schema, takesText) };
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
