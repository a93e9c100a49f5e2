import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { config } from "@/lib/platform/config";
import { serveApi } from "../support/api";
import { atOnce, expectInvalid, expectProblem, tally } from "../support/client";
import { BLOCKER } from "../support/requests";
import { createTeam } from "../support/team";

const RATE_LIMIT = 40;
const MEBIBYTE = 1024 * 1024;

serveApi(() => ({ rateLimit: RATE_LIMIT }));

function ofSize(bytes) {
  const frame = '{"title":"x","summary":""}';
  return frame.replace('""', `"${"a".repeat(bytes - frame.length)}"`);
}

function sendInChunks(key, text) {
  return fetch(`${config().url}/api/v1/escalations`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: new Blob([text]).stream(),
    duplex: "half",
  });
}

/** As Python's clients do, on a slow line: nothing is read until all of the body is written. */
async function writeSlowlyThenRead(key, text) {
  const socket = connect(Number(new URL(config().url).port), "127.0.0.1").pause();
  onTestFinished(() => socket.destroy());
  const write = promisify(socket.write).bind(socket);
  const head = `POST /api/v1/escalations HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${key}`;
  await write(`${head}\r\nTransfer-Encoding: chunked\r\n\r\n`);
  for (let chunk = 0; chunk < 4; chunk++) {
    await write(`${text.length.toString(16)}\r\n${text}\r\n`);
    await sleep(400);
  }
  await write("0\r\n\r\n");
  const [reply] = await once(socket.resume(), "data");
  return String(reply);
}

test("takes 1 MiB, and not a byte more", async () => {
  const { agent } = await createTeam();
  expect((await agent.post("/escalations", ofSize(MEBIBYTE))).status).toBe(201);
  expectProblem(await agent.post("/escalations", ofSize(MEBIBYTE + 1)), 413, "too_large");
  expectProblem(await agent.post("/escalations", ofSize(16 * MEBIBYTE)), 413, "too_large");
  expect((await agent.post("/escalations", BLOCKER)).status).toBe(201);
});

test("holds a chunked body to the same limit, and its sender hears why", async () => {
  const { agent } = await createTeam();
  for (const [bytes, status] of [
    [MEBIBYTE, 201],
    [MEBIBYTE + 1, 413],
    [16 * MEBIBYTE, 413],
  ]) {
    const response = await sendInChunks(agent.key, ofSize(bytes));
    expect([response.status, (await response.json()).code]).toEqual([
      status,
      status === 413 ? "too_large" : undefined,
    ]);
  }
  expect(await writeSlowlyThenRead(agent.key, ofSize(2 * MEBIBYTE))).toMatch(/^HTTP\/1.1 413/);
});

test("takes 64 levels of nesting, through an edit and back, and no more", async () => {
  const { agent, decided } = await createTeam();
  const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
  const call = (levels) => `{"action":{"tool":"t","arguments":${nested(levels - 2)}}}`;
  const { id } = await decided(call(64), `{"verdict":"edit","arguments":${nested(63)}}`);
  expect((await agent.attempt("redeem", id, { holder: "one" })).text).toContain(nested(63));
  for (const levels of [65, 200_000]) {
    expectInvalid(
      await agent.post("/escalations", call(levels)),
      "action.arguments[0]",
      "64 levels",
    );
  }
});

test.each([
  ["attempts", (count) => ({ ...BLOCKER, attempts: Array(count).fill({ tool: "look" }) })],
  ["title", (count) => ({ title: "x".repeat(count) })],
  ["labels.team", (count) => ({ ...BLOCKER, labels: { team: "x".repeat(count) } })],
  [
    "questions[0].options[0].label",
    (count) => ({ questions: [{ question: "Which?", options: ["x".repeat(count)] }] }),
  ],
])("limits %s to 500, saying what came", async (path, requestWith) => {
  const { agent } = await createTeam();
  expect((await agent.post("/escalations", requestWith(500))).status).toBe(201);
  const reply = await agent.post("/escalations", requestWith(501));
  expectInvalid(reply, path, "at most 500");
  expect(reply.body.detail).toContain("501");
});

test("limits how many sensitive paths have a wildcard", async () => {
  const { agent } = await createTeam();
  const hiding = (count) => ({
    ...BLOCKER,
    sensitive: Array.from({ length: count }, (_, index) => `/attempts/*/${index}`),
  });
  expect((await agent.post("/escalations", hiding(20))).status).toBe(201);
  expectInvalid(await agent.post("/escalations", hiding(21)), "sensitive", "at most 20");
});

test("slows one agent down, across its keys, and no one else", async () => {
  const { agent, member, newAgent } = await createTeam();
  const replies = await atOnce(RATE_LIMIT + 3, () => agent.get("/outcomes"));
  expect(tally(replies)).toEqual({ 200: RATE_LIMIT, 429: 3 });
  const refused = await (await newAgent("billing-bot")).get("/outcomes");
  expectProblem(refused, 429, "rate_limited");
  expect(refused.headers.get("retry-after")).toMatch(/^[1-9]\d?$/);
  expect((await (await newAgent("other-bot")).get("/outcomes")).status).toBe(200);
  expect((await member.get("/escalations")).status).toBe(200);
});
