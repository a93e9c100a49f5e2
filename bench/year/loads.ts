import { readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { Pool } from "undici";
import { Dice } from "@/demo/dice";
import { openCluster } from "@/lib/server/embedded/cluster";
import { launch } from "@/tests/support/server-process";
import { connect } from "../client";
import { median, perSecond } from "../measures";
import { ORG } from "./organization";
import { OPTIONS, WORDS } from "./requests";
import { megabytesOf, type Site } from "./site";

const WAITERS = 10_000;
const BURST = 500;

async function statementsSince(site: Site, seconds: number): Promise<number> {
  const cluster = await openCluster(site.server.dataFolder);
  const client = new pg.Client(cluster.url(Number(await readFile(cluster.portFile, "utf8"))));
  await client.connect();
  const { rows } = await client.query(
    `SELECT count(*)::int FROM pg_stat_activity WHERE backend_type = 'client backend'
       AND pid <> pg_backend_pid() AND state_change > now() - $1 * interval '1 second'`,
    [seconds],
  );
  await client.end();
  return rows[0].count;
}

async function untilGrouped({ asAgent }: Site, id: string): Promise<void> {
  while (!(await asAgent<{ group: string | null }>(`/escalations/${id}`)).group) await sleep(50);
}

/** Each waits on a connection and an escalation of its own. */
export async function reportWaiters(site: Site): Promise<void> {
  const ids: string[] = [];
  while (ids.length < WAITERS) {
    const raise = () =>
      site.asAgent<{ id: string }>("/escalations", { action: { tool: "wait", arguments: {} } });
    ids.push(...(await Promise.all(Array.from({ length: 50 }, raise))).map(({ id }) => id));
  }
  await untilGrouped(site, ids.at(-1) ?? "");
  // Past the work that follows raises by a minute.
  await sleep(62_000);
  const before = await megabytesOf(site.server.pid);
  const pool = new Pool(site.server.url);
  const headers = { authorization: `Bearer ${site.service.agentKey}` };
  let ended = 0;
  for (const [place, id] of ids.entries()) {
    const count = (): number => ended++;
    pool
      .request({ method: "GET", path: `/api/v1/escalations/${id}?wait=55`, headers })
      .then(count, count);
    if (place % 200 === 0) await sleep(100);
  }
  await sleep(20_000);
  const more = (await megabytesOf(site.server.pid)) - before;
  const busy = await statementsSince(site, 15);
  console.log(
    `${WAITERS - ended} waiting: ${more} MB more, and ${busy} connections used in the last 15 s`,
  );
  await pool.destroy();
}

export async function reportGrouping(site: Site): Promise<void> {
  const dice = new Dice(Date.now() % 1_000_000);
  async function ask(): Promise<string> {
    const question = `May the ${Array.from({ length: 6 }, () => dice.pick(WORDS)).join(" ")} wait?`;
    return (
      await site.asAgent<{ id: string }>("/escalations", {
        questions: [{ question, options: OPTIONS }],
      })
    ).id;
  }
  // The model loads, and reads the groups.
  await untilGrouped(site, await ask());
  await sleep(20_000);
  await untilGrouped(site, await ask());
  const alone: number[] = [];
  while (alone.length < 10) {
    await sleep(500);
    const started = performance.now();
    await untilGrouped(site, await ask());
    alone.push(performance.now() - started);
  }
  const started = performance.now();
  const ids = await Promise.all(Array.from({ length: BURST }, ask));
  await untilGrouped(site, ids.sort().at(-1) ?? "");
  const drained = performance.now() - started;
  console.log(
    `One new question has its group after ${median(alone).toFixed(0)} ms, the pause for gathering included`,
  );
  console.log(
    `A burst of ${BURST} drains in ${(drained / 1000).toFixed(1)} s: ${(drained / BURST).toFixed(1)} ms each`,
  );
}

export async function raisesPerSecond(site: Site, seconds = 5): Promise<number> {
  const client = connect(site.service);
  await perSecond(2, client.raise);
  const rate = await perSecond(seconds, client.raise);
  await client.close();
  return Math.round(rate);
}

/** The most memory that the process takes while the work lasts. */
async function peakDuring(pid: number, work: Promise<unknown>): Promise<string> {
  const started = performance.now();
  let peak = 0;
  for (
    let done = false;
    !done;
    done = await Promise.race([work.then(() => true), sleep(250, false)])
  ) {
    peak = Math.max(peak, await megabytesOf(pid).catch(() => 0));
  }
  return `${((performance.now() - started) / 1000).toFixed(0)} s, at most ${peak} MB`;
}

export async function reportExport({ server, browsers: [headers] }: Site): Promise<void> {
  const before = await megabytesOf(server.pid);
  const { body } = await fetch(`${server.url}/api/console/${ORG}/escalations.csv`, { headers });
  let bytes = 0;
  async function read(): Promise<void> {
    for await (const chunk of body as unknown as AsyncIterable<Uint8Array>) bytes += chunk.length;
  }
  const cost = await peakDuring(server.pid, read());
  console.log(`Export of ${Math.round(bytes / 1e6)} MB: ${cost}, from ${before} MB`);
}

export async function reportBackup({ server }: Site): Promise<void> {
  const file = join(server.dataFolder, "benchmark.backup");
  const { child, ended } = launch(["backup", file], server.variables);
  const cost = await peakDuring(child.pid ?? 0, ended);
  const { status, stderr } = await ended;
  if (status !== 0) throw new Error(stderr);
  console.log(`Backup of ${Math.round((await stat(file)).size / 1e6)} MB: ${cost}`);
  await rm(file);
}
