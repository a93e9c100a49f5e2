import { ok } from "node:assert";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "./client";
import type { Service } from "./contenders";
import { median } from "./measures";

const SETTLE_MS = 50;
const PATIENCE_MS = 30_000;

/** The median time from sending a raise to an idle server until its webhook arrives. */
export async function webhookMilliseconds(
  service: Service,
  client: Client,
  seconds: number,
): Promise<number> {
  const receiver = createServer((_request, response) => response.end()).listen(0, "127.0.0.1");
  await once(receiver, "listening");
  async function timeOne(): Promise<number> {
    await sleep(SETTLE_MS);
    const arrived = once(receiver, "request", { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
      () => performance.now(),
    );
    const sent = performance.now();
    await client.raise();
    return (await arrived) - sent;
  }
  try {
    const added = await fetch(`${service.url}/api/v1/channels`, {
      method: "POST",
      headers: { authorization: `Bearer ${service.memberKey}` },
      body: JSON.stringify({
        type: "webhook",
        url: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`,
      }),
    });
    ok(added.ok, await added.text());
    // Unmeasured: the first channel starts the queue.
    await timeOne();
    const times: number[] = [];
    const deadline = performance.now() + seconds * 1000;
    while (performance.now() < deadline) times.push(await timeOne());
    return median(times);
  } finally {
    receiver.close().closeAllConnections();
  }
}
