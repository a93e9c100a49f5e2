import { availableParallelism, cpus } from "node:os";
import { InvalidArgumentError, program } from "commander";
import pg from "pg";
import { openThrowawayDatabase } from "@/lib/server/embedded/throwaway";
import { type Client, connect } from "./client";
import { roundTripMilliseconds } from "./clients";
import { type Contender, contenders, RATE_LIMIT, type Service } from "./contenders";
import { gateMilliseconds } from "./gate";
import { CLIENTS, measure } from "./measures";
import { describe, printTable, type Rounds, summarize } from "./report";
import { webhookMilliseconds } from "./webhook";

function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

const options = program
  .name("npm run bench --")
  .option("--rounds <count>", "turns for each contender", positive, 3)
  .option("--seconds <count>", "length of each measurement", positive, 5)
  .option("--json", "print the medians as JSON on the last line")
  .parse()
  .opts<{ rounds: number; seconds: number; json?: boolean }>();

async function printConditions(admin: pg.Client): Promise<void> {
  const { rows } = await admin.query(
    `SELECT current_setting('server_version') AS version, current_setting('fsync') AS fsync,
       current_setting('synchronous_commit') AS commit`,
  );
  const { version, fsync, commit } = rows[0];
  console.log(`${availableParallelism()} cores (${cpus()[0]?.model}), Node ${process.version}`);
  console.log(`PostgreSQL ${version}, fsync ${fsync}, synchronous_commit ${commit}`);
  console.log(`${CLIENTS} clients, 2 KB bodies, HOLDPOINT_RATE_LIMIT=${RATE_LIMIT}\n`);
}

/** A new process on a new database, so that nothing of one turn runs during the next. */
async function takeTurn<Result>(
  name: Contender,
  admin: pg.Client,
  postgresUrl: string,
  work: (client: Client, service: Service) => Promise<Result>,
): Promise<Result> {
  await admin.query(`CREATE DATABASE ${name}`);
  const databaseUrl = new URL(postgresUrl);
  databaseUrl.pathname = name;
  const service = await contenders[name](databaseUrl.href);
  const client = connect(service);
  try {
    return await work(client, service);
  } finally {
    await client.close();
    await service.stop();
    await admin.query(`DROP DATABASE ${name} WITH (FORCE)`);
  }
}

async function compete(admin: pg.Client, postgresUrl: string): Promise<Rounds> {
  const rounds: Rounds = { holdpoint: [], dbos: [], bare: [] };
  let order = Object.keys(contenders) as Contender[];
  for (let round = 1; round <= options.rounds; round++) {
    for (const name of order) {
      const figures = await takeTurn(name, admin, postgresUrl, (client) =>
        measure(client, options.seconds),
      );
      rounds[name].push(figures);
      console.log(`Round ${round}, ${name}: ${describe(figures)}`);
    }
    order = [...order.slice(1), ...order.slice(0, 1)];
  }
  return rounds;
}

// Ctrl-C also ends the server under test. The turn then fails, and the database is cleared away.
process.on("SIGINT", () => {});

const postgres = await openThrowawayDatabase();
const admin = new pg.Client(postgres.url);
try {
  await admin.connect();
  await printConditions(admin);
  const summary = summarize(await compete(admin, postgres.url));
  printTable(summary);
  const webhook = await takeTurn("holdpoint", admin, postgres.url, (client, service) =>
    webhookMilliseconds(service, client, options.seconds),
  );
  console.log(`Holdpoint, raise to webhook when idle, p50: ${webhook.toFixed(1)} ms`);
  const gate = await takeTurn("holdpoint", admin, postgres.url, (_client, service) =>
    gateMilliseconds(service, options.seconds),
  );
  console.log(`Holdpoint, an allowed gate call when idle, p50: ${gate.toFixed(2)} ms`);
  const trips = await takeTurn("holdpoint", admin, postgres.url, (client, service) =>
    roundTripMilliseconds(service, client, options.seconds),
  );
  for (const [way, milliseconds] of trips) {
    console.log(`Holdpoint, a round trip when idle, p50, ${way}: ${milliseconds.toFixed(2)} ms`);
  }
  if (options.json) console.log(JSON.stringify(summary));
} finally {
  await admin.end();
  await postgres.close();
}
