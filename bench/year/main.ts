// Every route and screen on a generated year: `npm run bench:year`.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { program } from "commander";
import { removeFolder, temporaryFolder } from "@/lib/server/embedded/throwaway";
import { startServer, type Variables } from "@/tests/support/server-process";
import { connect } from "../client";
import { roundTripMilliseconds } from "../clients";
import { RATE_LIMIT } from "../contenders";
import { untilIdle } from "../measures";
import { reportFirstViews } from "./first-views";
import {
  raisesPerSecond,
  reportBackup,
  reportExport,
  reportGrouping,
  reportWaiters,
} from "./loads";
import { commandCases, routeCases } from "./routes";
import { screenCases } from "./screens";
import { megabytesOf, type Site, visit } from "./site";
import { timeCases } from "./timings";

const options = program
  .name("npm run bench:year --")
  .option("--size <count>", "how many escalations", Number, 1_000_000)
  .option("--data <folder>", "keep the year there, and use it again if it is there")
  .option(
    "--parts <names...>",
    "of first-views, screens, routes, clients, export, backup, grouping, waiters and raises",
  )
  .option("--only <pattern>", "only the first views, screens and routes whose names match")
  .parse()
  .opts<{ size: number; data?: string; parts?: string[]; only?: string }>();

function generate(folder: string, size: number): void {
  const generator = join(import.meta.dirname, "generate.ts");
  const env = { ...process.env, HOLDPOINT_DATA: folder, DATABASE_URL: "" };
  const { status } = spawnSync(process.execPath, [...process.execArgv, generator, String(size)], {
    env,
    stdio: "inherit",
  });
  if (status !== 0) throw new Error("The year could not be generated.");
}

async function withYear(
  size: number,
  kept: string | undefined,
  work: (variables: Variables) => Promise<void>,
): Promise<void> {
  const folder = kept ?? (await temporaryFolder());
  if (!existsSync(join(folder, "postgres"))) generate(folder, size);
  // Tests turn the model off. Empty is the default one.
  const variables = {
    HOLDPOINT_DATA: folder,
    HOLDPOINT_MODEL: "",
    HOLDPOINT_RATE_LIMIT: String(RATE_LIMIT),
  };
  try {
    await (await startServer(variables)).stop();
    console.log(`\n${size.toLocaleString("en")} escalations`);
    await work(variables);
  } finally {
    if (!kept) await removeFolder(folder);
  }
}

async function withSite(variables: Variables, work: (site: Site) => Promise<void>): Promise<void> {
  const started = performance.now();
  const server = await startServer(variables);
  try {
    const ready = performance.now() - started;
    const atOnce = await megabytesOf(server.pid);
    await untilIdle();
    await sleep(15_000);
    console.log(`Restart to ready: ${ready.toFixed(0)} ms`);
    console.log(
      `The server's memory: ${atOnce} MB when ready, ${await megabytesOf(server.pid)} MB when idle with the model loaded`,
    );
    const site = await visit(server);
    await untilIdle();
    await work(site).finally(site.close);
  } finally {
    await server.stop();
  }
}

const reportRaises = async (site: Site): Promise<void> =>
  console.log(`Raises a second: ${await raisesPerSecond(site)}`);

const PARTS: Record<string, (site: Site) => Promise<void>> = {
  export: reportExport,
  screens: async (site) => timeCases(await screenCases(site, options.size), options.only),
  async routes(site) {
    await timeCases(await routeCases(site), options.only);
    await timeCases(commandCases(site), options.only, 3);
  },
  async clients({ service }) {
    const client = connect(service);
    for (const [way, time] of await roundTripMilliseconds(service, client, 2)) {
      console.log(`A round trip, p50, ${way}: ${time.toFixed(1)} ms`);
    }
    await client.close();
  },
  backup: reportBackup,
  grouping: reportGrouping,
  waiters: reportWaiters,
  // Last, so that the backlog it leaves weighs on nothing else.
  raises: reportRaises,
};

// This part restarts the server for each of its figures. The others share one server.
const FIRST_VIEWS = "first-views";

const parts = options.parts ?? [FIRST_VIEWS, ...Object.keys(PARTS)];
const sharing = parts
  .filter((name) => name !== FIRST_VIEWS)
  .map((name) => PARTS[name] ?? program.error(`There is no part called ${name}.`));
await withYear(options.size, options.data, async (variables) => {
  if (parts.includes(FIRST_VIEWS)) await reportFirstViews(variables, options.only);
  if (sharing.length === 0) return;
  await withSite(variables, async (site) => {
    for (const report of sharing) await report(site);
  });
});
// The same organization, rules and agents, with no history.
if (parts.includes("raises"))
  await withYear(0, undefined, (variables) => withSite(variables, reportRaises));
