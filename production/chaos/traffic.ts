import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Fleet } from "./fleet";

const WAIT_SECONDS = 30;
/** A waiter still told "pending" this long after the answer was confirmed has overslept. */
const OVERSLEPT_MS = 10_000;
const PATIENCE_MS = 120_000;

const agent = new Agent({ keepAlive: true });

function send(url: string, key: string, body?: object): Promise<{ status: number; text: string }> {
  return new Promise((resolve, reject) => {
    const headers = { authorization: `Bearer ${key}` };
    request(url, { agent, headers, method: body ? "POST" : "GET" }, (response) =>
      text(response).then((text) => resolve({ status: response.statusCode, text }), reject),
    )
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

/** As a client should: on a lost connection or a 503, the same request goes to the next replica. */
export async function call(fleet: Fleet, first: number, key: string, path: string, body?: object) {
  const deadline = performance.now() + PATIENCE_MS;
  for (let turn = first; performance.now() < deadline; turn += 1) {
    const url = `${fleet.urls[turn % 2]}/api/v1${path}`;
    const reply = await send(url, key, body).catch(() => undefined);
    if (reply && reply.status !== 503)
      return { status: reply.status, body: JSON.parse(reply.text) };
    if (turn > first) await sleep(100);
  }
  throw new Error(`${path} got no reply for ${PATIENCE_MS / 1000} s.`);
}

/** One approval's whole life, with two people racing to answer and two workers to redeem. */
export async function liveOneOut(fleet: Fleet, number: number) {
  const { agentKey, memberKey } = fleet.keys;
  const unexpected: string[] = [];
  async function expecting(statuses: number[], ...what: [number, string, string, object?]) {
    const reply = await call(fleet, ...what);
    if (!statuses.includes(reply.status)) unexpected.push(`${what[2]}: ${reply.status}`);
    return reply;
  }

  const key = `order-${number}/refund`;
  const action = { tool: "refund", arguments: { order: number } };
  const { id } = (await expecting([200, 201], number, agentKey, "/escalations", { key, action }))
    .body;
  const path = `/escalations/${id}`;
  let answeredAt = Number.POSITIVE_INFINITY;
  let overslept = false;

  async function wait(): Promise<string | undefined> {
    while (!overslept) {
      const reply = await expecting([200], number + 1, agentKey, `${path}?wait=${WAIT_SECONDS}`);
      if (reply.body.status !== "pending") return reply.body.decision?.note;
      overslept = performance.now() - answeredAt > OVERSLEPT_MS;
    }
  }

  /** Returns the notes or holders that were told they had won. */
  async function race(verb: string, key: string, bodyOf: (name: string) => object) {
    const names = ["first", "second"];
    const replies = await Promise.all(
      names.map((name, place) =>
        expecting([200, 409], number + place, key, `${path}/${verb}`, bodyOf(name)),
      ),
    );
    return names.filter((_name, place) => replies[place].status === 200);
  }

  const waiting = wait();
  await sleep(20);
  const deciders = await race("answer", memberKey, (note) => ({ verdict: "approve", note }));
  answeredAt = performance.now();
  const heard = await waiting;
  const wakeMs = performance.now() - answeredAt;
  const holders = await race("redeem", agentKey, (holder) => ({ holder }));
  return { id, key, deciders, heard, wakeMs, holders, unexpected };
}

export type Life = Awaited<ReturnType<typeof liveOneOut>>;
