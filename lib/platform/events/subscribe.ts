import pg from "pg";
import { directOptions } from "../db";
import { emit, emitEverything, hasListeners, setCutOff } from "./hub";
import { CHANNEL, EVERYTHING, processId } from "./publish";

const RECONNECT_MS = 500;
const ROLL_CALL_MS = 2000;
const ANSWER_MS = 5000;
const NAME = "holdpoint listener ";
const HELLO = "hello";

const PRESENT = `SELECT replace(application_name, '${NAME}', '') AS id FROM pg_stat_activity
  WHERE datname = current_database() AND starts_with(application_name, '${NAME}')`;

/** Hears other processes for as long as it runs. Returns the way to stop. */
export async function listenToOtherProcesses(): Promise<() => Promise<void>> {
  const replicas = new Set<string>();
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let stopped = false;

  function relay({ payload = "" }: pg.Notification): void {
    const [sender = "", ...topics] = payload.split(" ");
    if (sender === processId()) return;
    for (const topic of topics) {
      if (topic === HELLO) replicas.add(sender);
      else if (topic === EVERYTHING) emitEverything();
      else emit(topic);
    }
  }

  /** A replica that died may have committed something that it never got to announce. */
  async function callTheRoll(): Promise<void> {
    const expected = [...replicas];
    const present = (await client.query<{ id: string }>(PRESENT)).rows.map(({ id }) => id);
    const gone = expected.filter((id) => !present.includes(id));
    for (const id of gone) replicas.delete(id);
    for (const id of present) if (id !== processId()) replicas.add(id);
    if (gone.length > 0) emitEverything();
  }

  async function connect(): Promise<void> {
    const application_name = NAME + processId();
    client = new pg.Client({ ...directOptions(), application_name, query_timeout: ANSWER_MS });
    client.on("notification", relay);
    // Every failure ends the client, which is where reconnecting starts.
    client.on("error", () => {});
    client.once("end", () => {
      if (stopped) return;
      replicas.clear();
      setCutOff(true);
      retry = setTimeout(connect, RECONNECT_MS);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      await client.query("SELECT pg_notify($1, $2)", [CHANNEL, `${processId()} ${HELLO}`]);
      await callTheRoll();
      setCutOff(false);
      emitEverything();
    } catch {
      await client.end();
    }
  }

  await connect();
  // Every long poll and event stream listens for the shutdown. With none, the database is left alone.
  const rollCalls = setInterval(() => {
    const asked = client;
    if (replicas.size > 0 && hasListeners("shutdown")) callTheRoll().catch(() => asked.end());
  }, ROLL_CALL_MS);
  return async () => {
    stopped = true;
    clearTimeout(retry);
    clearInterval(rollCalls);
    await client.end();
  };
}
