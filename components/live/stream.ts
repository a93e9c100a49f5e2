import { BroadcastChannel, createLeaderElection } from "broadcast-channel";

/** An organization's slug, `*` for all of them, `.` for a heartbeat, or `!` for a lost connection. */
export type StreamSignal = string;

export const LOST = "!";
/** The server is there, and its database is not. */
export const DATABASE_AWAY = "?";

const RETRY_MS = 1500;
// The server's heartbeat comes every 15 seconds.
const SILENCE_MS = 35_000;

function keepConnected(hear: (signal: StreamSignal) => void): () => void {
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout>;

  function after(delayMs: number, next: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(next, delayMs);
  }
  // EventSource gives up for good on an error status, so retrying is done here.
  function lose(): void {
    source?.close();
    hear(LOST);
    after(RETRY_MS, connect);
  }
  function connect(): void {
    source = new EventSource("/api/console/events");
    source.onerror = lose;
    source.onmessage = ({ data }) => {
      after(SILENCE_MS, lose);
      hear(data);
    };
    after(SILENCE_MS, lose);
  }

  connect();
  addEventListener("offline", lose);
  return () => {
    removeEventListener("offline", lose);
    clearTimeout(timer);
    source?.close();
  };
}

/** HTTP/1.1 allows six connections for all tabs together, so one tab listens and tells the rest. */
export function followChanges(hear: (signal: StreamSignal) => void): () => void {
  const channel = new BroadcastChannel<StreamSignal>("holdpoint-changes");
  let disconnect: (() => void) | undefined;
  channel.onmessage = hear;
  createLeaderElection(channel)
    .awaitLeadership()
    .then(() => {
      if (channel.isClosed) return;
      disconnect = keepConnected((signal) => {
        hear(signal);
        channel.postMessage(signal);
      });
    })
    // Closing the channel cancels the wait.
    .catch(() => {});
  return () => {
    disconnect?.();
    channel.close();
  };
}
