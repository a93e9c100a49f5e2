import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { expect, test, vi } from "vitest";
import { finishBackgroundWork } from "@/lib/platform/background";
import { log } from "@/lib/platform/log";
import { serveApi } from "../support/api";
import { clientFor, expectProblem } from "../support/client";
import { ALERT, BLOCKER, CHOOSE_EU, QUESTION } from "../support/requests";
import { createTeam } from "../support/team";

// The database is reached through a relay, which a test can cut.
const sockets = new Set();
let database: URL;
let isCut = false;
let isSilent = false;

const relay = createServer((client) => {
  if (isCut) return client.destroy();
  if (isSilent) return client.on("error", () => {}).resume();
  const upstream = connect(Number(database.port), database.hostname);
  sockets.add(client);
  pipeline(client, upstream, client, () => sockets.delete(client));
}).unref();

serveApi(async ({ databaseUrl }) => {
  database = new URL(databaseUrl);
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return { databaseUrl: Object.assign(new URL(databaseUrl), { port: relay.address().port }).href };
});

test("says 503 while the database is away, and carries on when it is back", async () => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise(QUESTION);
  await finishBackgroundWork();
  vi.spyOn(log(), "warn").mockImplementation(() => {});
  isCut = true;
  for (const socket of sockets) socket.destroy();

  const requests = () => [
    clientFor().get("/health"),
    clientFor("a-key-not-seen-before").get("/escalations"),
    agent.post("/escalations", BLOCKER),
    agent.post("/escalations", ALERT),
    agent.get(`/escalations/${id}`),
    agent.get("/outcomes"),
    member.get("/escalations"),
    member.attempt("answer", id, CHOOSE_EU),
    member.patch("/agents/billing-bot", {}),
  ];
  // First on the connections that were lost, then on new ones.
  for (const reply of [...(await Promise.all(requests())), ...(await Promise.all(requests()))]) {
    expectProblem(reply, 503, "unavailable");
    expect(reply.headers.get("retry-after")).toBe("1");
  }

  isCut = false;
  expect((await clientFor().get("/health")).status).toBe(200);
  expect((await member.perform("answer", id, CHOOSE_EU)).status).toBe("decided");
});

test("says 503 when the database falls silent, in place of hanging", async () => {
  const { agent } = await createTeam();
  await agent.raise(QUESTION);
  await finishBackgroundWork();
  vi.spyOn(log(), "warn").mockImplementation(() => {});
  isSilent = true;
  for (const socket of sockets) socket.unpipe().resume();

  const replies = [agent.post("/escalations", BLOCKER), agent.get("/outcomes")];
  for (const reply of await Promise.all(replies)) expectProblem(reply, 503, "unavailable");
  isSilent = false;
  for (const socket of sockets) socket.destroy();
  await expect
    .poll(async () => (await agent.post("/escalations", BLOCKER)).status, { timeout: 30_000 })
    .toBe(201);
});
