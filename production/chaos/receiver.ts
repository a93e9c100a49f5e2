import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Webhook } from "standardwebhooks";
import { freePort } from "@/lib/server/free-port";

/** Keeps each correctly signed webhook as "type id". */
export async function startReceiver() {
  const received = new Set<string>();
  const port = await freePort();
  let verifier: Webhook;
  const server = createServer(async (request, response) => {
    try {
      const { type, data } = verifier.verify(await text(request), { ...request.headers });
      // Only what was acknowledged counts, as with a receiver that dies before it has saved.
      response.writeHead(204).end(() => received.add(`${type} ${data.id}`));
    } catch {
      response.writeHead(400).end();
    }
  });
  const open = () => once(server.listen(port, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  await open();
  return {
    url: `http://127.0.0.1:${port}`,
    received,
    trust(secret: string) {
      verifier = new Webhook(secret);
    },
    async kill(downMs: number) {
      stop();
      await sleep(downMs);
      await open();
    },
    stop,
  };
}
