import { once } from "node:events";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { apiClient, question } from "@/e2e/support/client";
import { serverForTest } from "@/tests/server/support";
import { atOnce, tally } from "@/tests/support/client";
import { externalDatabase } from "./support/installations";

const RATE_LIMIT = 2000;
/** Just under the limit in bytes, and about as large as that can become once parsed. */
const BULKY = `{"title":"Bulky","trigger":{"content":[${"[],".repeat(340_000)}[]]}}`;

/** Sends the start of a request, then a byte a second. Returns the reply's status line. */
async function dribble(url: string, start: string): Promise<string> {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  socket.write(start);
  const timer = setInterval(() => socket.write("a"), 1000);
  const [reply] = await once(socket, "data").finally(() => clearInterval(timer));
  socket.destroy();
  return String(reply).split("\r\n")[0];
}

test("under a 512 MB heap, bad requests are refused while another agent's succeed", async () => {
  const server = await serverForTest({
    ...(await externalDatabase()),
    NODE_OPTIONS: "--max-old-space-size=512",
    HOLDPOINT_RATE_LIMIT: String(RATE_LIMIT),
  });
  const { url } = server;
  const good = apiClient(url, (await server.createKeys()).agentKey);
  const key = (
    await server.command("key create --org acme --agent noisy".split(" "))
  ).stdout.trim();
  const post = (count: number, body: string, path = "") =>
    atOnce(count, () => apiClient(url, key).call("POST", `/escalations${path}`, body)).then(tally);

  const alongside = [];
  let isOver = false;
  const bystander = (async () => {
    while (!isOver) {
      alongside.push(await good.call("POST", "/escalations", question()));
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  })();

  const head = `POST /api/v1/escalations HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${key}\r\n`;
  const slow = atOnce(200, (index) =>
    dribble(url, index % 2 ? `${head}X-Slow: ` : `${head}Content-Length: 1000\r\n\r\n`),
  );
  expect(await post(40, "x".repeat(8 * 1024 * 1024))).toEqual({ 413: 40 });
  expect(await post(50, "[".repeat(500_000) + "]".repeat(500_000))).toEqual({ 422: 50 });
  // Each of these is allowed. Held in memory together, they would fill the heap.
  expect(await post(40, BULKY, "?wait=15")).toEqual({ 201: 40 });
  expect(new Set(await slow)).toEqual(new Set(["HTTP/1.1 408 Request Timeout"]));

  const guesses = await atOnce(300, (index) =>
    apiClient(url, `guess-${index}`).call("GET", "/outcomes"),
  );
  expect(tally(guesses)).toEqual({ 401: 300 });
  // Twice the limit and more, since a new minute may begin on the way.
  const floods = [];
  while (floods.length * 100 <= 2 * RATE_LIMIT && !floods.at(-1)?.[429])
    floods.push(await post(100, "{}"));
  expect(floods.at(-1)[429]).toBeGreaterThan(0);

  const signIn = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    body: "x".repeat(100_000),
  });
  expect(signIn.status).toBe(413);

  isOver = true;
  await bystander;
  expect(alongside.length).toBeGreaterThan(10);
  expect(tally(alongside)).toEqual({ 201: alongside.length });
});
