import { isShuttingDown, subscribe, type Topic } from "./hub";

export interface WaitOptions {
  seconds: number;
  /** Aborts when the caller has gone. */
  signal?: AbortSignal;
}

interface Poll<Value> extends WaitOptions {
  topic: Topic;
  read: (news?: unknown) => Promise<Value>;
  isReady: (value: Value) => boolean;
}

/** Reads until the value is ready or time is up. In between it holds no connection. */
export async function longPoll<Value>(poll: Poll<Value>): Promise<Value> {
  if (poll.seconds === 0 || isShuttingDown() || poll.signal?.aborted) return poll.read();

  let heard: { news?: unknown } | undefined;
  let over = false;
  let wake: (() => void) | undefined;
  const hear = (news?: unknown): void => {
    heard = { news };
    wake?.();
  };
  const giveUp = (): void => {
    over = true;
    wake?.();
  };

  // Listening starts before the first read, so that nothing falls between the two.
  const stopListening = [subscribe(poll.topic, hear), subscribe("shutdown", giveUp)];
  const timer = setTimeout(giveUp, poll.seconds * 1000);
  poll.signal?.addEventListener("abort", giveUp);
  try {
    let value = await poll.read();
    while (!poll.isReady(value)) {
      if (!heard && !over) await new Promise<void>((resolve) => (wake = resolve));
      if (!heard) break;
      const { news } = heard;
      heard = undefined;
      value = await poll.read(news);
    }
    return value;
  } finally {
    clearTimeout(timer);
    poll.signal?.removeEventListener("abort", giveUp);
    for (const stop of stopListening) stop();
  }
}
