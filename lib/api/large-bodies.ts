import { runSeriallyOrRefuse } from "../platform/run-serially";
import { type ApiContext, hangUpSignal, readBytes } from "./transport";

// Parsed, a body can take twenty times its size. So one caller's large ones take turns.

const LARGE_BYTES = 32 * 1024;
const LONGEST_LINE = 100;
const MOST_BYTES_WAITING = 8 * 1024 * 1024;

const waiting = new Map<string, number>();

/** Call it as a wait begins. The signal ends that wait. */
type HangUp = () => AbortSignal;

/** A long poll keeps its body in memory. Past the caller's share, it is answered without waiting. */
function holdWhileWaiting(context: ApiContext, callerId: string, size: number): AbortSignal {
  const signal = hangUpSignal(context);
  const held = (waiting.get(callerId) ?? 0) + size;
  if (signal.aborted || held > MOST_BYTES_WAITING) return AbortSignal.abort();
  waiting.set(callerId, held);
  context.env?.outgoing?.once("close", () => {
    waiting.set(callerId, (waiting.get(callerId) ?? 0) - size);
  });
  return signal;
}

/** Reads the body, and hands it to `work` once there is room for it. */
export async function withBody<Result>(
  context: ApiContext,
  caller: { id: string },
  work: (bytes: Buffer, hangUp: HangUp) => Promise<Result>,
): Promise<Result> {
  const bytes = await readBytes(context);
  if (bytes.length <= LARGE_BYTES || !context.env?.outgoing) {
    return work(bytes, () => hangUpSignal(context));
  }
  return new Promise((resolve, reject) => {
    const takeTurn = () =>
      new Promise<void>((endTurn) => {
        function hangUp(): AbortSignal {
          endTurn();
          return holdWhileWaiting(context, caller.id, bytes.length);
        }
        work(bytes, hangUp).then(resolve, reject).finally(endTurn);
      });
    const refusal = "Too many of your large requests are under way.";
    runSeriallyOrRefuse(
      `bodies of ${caller.id}`,
      { longest: LONGEST_LINE, refusal },
      takeTurn,
    ).catch(reject);
  });
}
