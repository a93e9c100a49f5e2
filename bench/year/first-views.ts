import { setTimeout as sleep } from "node:timers/promises";
import { SECTIONS } from "@/lib/insights/metrics/schema";
import { daysAgo } from "@/lib/platform/clock";
import { startServer, type Variables } from "@/tests/support/server-process";
import { connect } from "../client";
import { percentile, untilIdle, wakeMilliseconds } from "../measures";
import { ORG } from "./organization";
import { megabytesOf, type Site, visit } from "./site";

const RANGES_IN_DAYS = [30, 365];
const WAKES = 100;

function view(site: Site, section: string, days: number): Promise<string> {
  const query = `section=${section}&from=${daysAgo(days).toISOString()}&timeZone=Asia/Kathmandu`;
  return site.send(`/api/console/${ORG}/metrics?${query}`, site.browsers[0] ?? {});
}

async function millisecondsOf(work: () => Promise<unknown>): Promise<string> {
  const started = performance.now();
  await work();
  return (performance.now() - started).toFixed(0).padStart(5);
}

/** Starts the server and its database afresh. */
async function afterRestart(
  variables: Variables,
  work: (site: Site) => Promise<void>,
): Promise<void> {
  const server = await startServer(variables);
  try {
    const site = await visit(server);
    await untilIdle();
    await work(site).finally(site.close);
  } finally {
    await server.stop();
  }
}

async function reportFirstView(site: Site, section: string, days: number): Promise<void> {
  // Any page of the console loads its code and its badges. Neither reads any figures.
  const admin = site.browsers[0] ?? {};
  const page = await millisecondsOf(async () => {
    await site.send(`/${ORG}/dashboards/${section}`, admin);
    await site.send(`/api/console/${ORG}/counts`, admin);
  });
  const before = await megabytesOf(site.server.pid);
  const first = await millisecondsOf(() => view(site, section, days));
  const after = await megabytesOf(site.server.pid);
  const second = await millisecondsOf(() => view(site, section, days));
  console.log(
    `${`${section}, ${days} days`.padEnd(20)} page ${page} ms, then its figures ${first} ms, and again ${second} ms. Node's memory: ${before} MB before, ${after} MB after`,
  );
}

async function reportWakes(site: Site): Promise<void> {
  const client = connect(site.service);
  async function describeWakes(): Promise<string> {
    const times: number[] = [];
    while (times.length < WAKES) times.push(await wakeMilliseconds(client));
    const [p50, p95, most] = [0.5, 0.95, 1].map((share) => percentile(times, share).toFixed(1));
    return `p50 ${p50}, p95 ${p95}, at most ${most} ms`;
  }
  // Unmeasured: warms the agents' path.
  await describeWakes();
  await sleep(1000);
  console.log(`An agent's wake with no dashboard open: ${await describeWakes()}`);

  let isDone = false;
  const wakes = describeWakes().finally(() => {
    isDone = true;
  });
  while (!isDone) for (const section of SECTIONS) await view(site, section, 365);
  console.log(`An agent's wake while a year is counted without pause: ${await wakes}`);
  await client.close();
}

/** Each dashboard and range as the first request for figures after a restart of its own. */
export async function reportFirstViews(variables: Variables, only = ""): Promise<void> {
  for (const days of RANGES_IN_DAYS) {
    for (const section of SECTIONS.filter((name) => `${name}, ${days} days`.match(only))) {
      await afterRestart(variables, (site) => reportFirstView(site, section, days));
    }
  }
  if ("wake".match(only)) await afterRestart(variables, reportWakes);
}
