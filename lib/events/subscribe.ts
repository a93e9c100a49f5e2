import pg from "pg";
import { connectionOptions } from "../db";
import { emit, emitEverything } from "./hub";
import { CHANNEL, processId } from "./publish";

const RECONNECT_MS = 500;

function relay({ payload = "" }: pg.Notification): void {
  const [sender, ...topics] = payload.split(" ");
  if (sender === processId()) return;
  for (const topic of topics) emit(topic);
}

/** Hears other processes for as long as it runs. Returns the way to stop. */
export async function hearOtherProcesses(): Promise<() => Promise<void>> {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let stopped = false;

  async function connect(): Promise<void> {
    client = new pg.Client(connectionOptions());
    client.on("notification", relay);
    // Every failure ends the client, which is where reconnecting starts.
    client.on("error", () => {});
    client.once("end", () => {
      if (!stopped) retry = setTimeout(connect, RECONNECT_MS);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      emitEverything();
    } catch {
      await client.end();
    }
  }

  await connect();
  return async () => {
    stopped = true;
    clearTimeout(retry);
    await client.end();
  };
}
