import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { buildFirst, call, serverForTest } from "../server/support";
import { serveApi } from "../support/api";
import { atOnce } from "../support/client";
import { callOf, gatedTeam, RESUME } from "./support";

buildFirst();
serveApi();

test("a limit holds across replicas, and a resume on one releases a call on the other", async () => {
  const { agent, member, status } = await gatedTeam({ toolCallsPerDay: 25 });
  const { databaseUrl, secret, url } = config();
  const other = await serverForTest({ DATABASE_URL: databaseUrl, HOLDPOINT_SECRET: secret });
  const gateAt = async (at, wait = 0) =>
    (await call(at, agent.key, `/gate?wait=${wait}`, callOf("look"))).json();
  await gateAt(other.url);

  const replies = await atOnce(80, (index) => gateAt(index % 2 ? url : other.url));
  expect(replies.filter(({ result }) => result === "allow")).toHaveLength(24);
  const alerts = await member.idsAt("/escalations");
  expect(alerts).toHaveLength(1);

  const waiting = gateAt(other.url, 30);
  await member.perform("answer", alerts[0], { ...RESUME, limit: 26 });
  expect((await waiting).result).toBe("allow");
  expect((await status()).today.toolCalls).toBe(26);
}, 60_000);
