import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import type { Service } from "./contenders";
import { median } from "./measures";

const SETTLE_MS = 25;
const WARM_UP_CALLS = 1000;
const FAR = 1_000_000_000;

const SETTINGS = {
  capabilities: { look_up_order: "allow" },
  limits: {
    toolCallsPerRun: FAR,
    toolCallsPerDay: FAR,
    costPerDay: FAR,
    repeatedCalls: 3,
    loopRepeats: 3,
  },
};

/** The median time of an allowed gate call to an idle server, with budgets and health checks on. */
export async function gateMilliseconds(service: Service, seconds: number): Promise<number> {
  const pool = new Pool(service.url);
  async function send(
    method: "POST" | "PATCH",
    path: string,
    key: string,
    content: object,
  ): Promise<string> {
    const headers = { authorization: `Bearer ${key}` };
    const body = JSON.stringify(content);
    return (await pool.request({ method, path: `/api/v1${path}`, headers, body })).body.text();
  }
  let calls = 0;
  async function timeOne(): Promise<number> {
    calls += 1;
    const action = { tool: "look_up_order", arguments: { order: calls } };
    const call = { key: `call-${calls}`, action, cost: 0.01, run: { id: `run-${calls >> 4}` } };
    const sent = performance.now();
    const reply = await send("POST", "/gate", service.agentKey, call);
    if (JSON.parse(reply).result !== "allow") throw new Error(`The gate said: ${reply}`);
    return performance.now() - sent;
  }
  try {
    await send("PATCH", "/agents/billing-bot", service.memberKey, SETTINGS);
    while (calls < WARM_UP_CALLS) await timeOne();
    const times: number[] = [];
    const deadline = performance.now() + seconds * 1000;
    while (performance.now() < deadline) times.push(await sleep(SETTLE_MS).then(timeOne));
    return median(times);
  } finally {
    await pool.destroy();
  }
}
